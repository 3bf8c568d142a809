"""The seccomp allow-list. Landlock decides which files; this decides everything else.

Old Landlock versions let a program truncate files, send signals and use the network, and no
version covers modes, owners or times. So none of that is left to Landlock.
"""

import errno
import fcntl
import mmap
import os
import socket
import struct
import termios

from judge.core.streams import content_of
from judge.sandbox.linux.launcher.confine import OWN_PID
from judge.storage.streams import new_stream

ALLOWED = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek sendfile
    close dup dup2 dup3 pipe pipe2 fsync fdatasync ftruncate fadvise64 creat
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2
    readlink readlinkat getdents getdents64 getcwd chdir fchdir umask
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    brk munmap mremap mprotect madvise msync mincore membarrier get_mempolicy
    futex set_tid_address set_robust_list rseq arch_prctl restart_syscall
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait rt_sigpending
    sigaltstack alarm setitimer getitimer pause
    clock_gettime clock_getres gettimeofday time times nanosleep clock_nanosleep
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
    eventfd eventfd2 sendto recvfrom getsockname getsockopt shutdown
    getpid getppid gettid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups
    getrlimit setrlimit getrusage getcpu getrandom uname sysinfo capget
    sched_yield sched_getaffinity sched_getparam sched_getscheduler
    sched_get_priority_min sched_get_priority_max
    execve wait4 waitid exit exit_group
    getpgid getsid getpriority timer_create timer_settime timer_gettime timer_delete
"""

# For compilers and scripts. Landlock says where links may be, and make sets the ids that it has.
ALLOWED_WITH_SPAWNING = "fork vfork link linkat symlink symlinkat setresuid setresgid"
# Scripts expect these to succeed. So they do, but change nothing.
PRETENDED = "chmod fchmod fchmodat chown fchown lchown fchownat utime utimes futimesat utimensat"

# A filter cannot see their arguments. "No such call" makes libraries use the older form.
REPORTED_ABSENT = "clone3 openat2 close_range"

# As on a disk without extended attributes, which cp and tar take in their stride.
REPORTED_UNSUPPORTED = """
    getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr
    setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr
"""

# From here on calls are newer than this list, and have the same numbers on every architecture.
FIRST_UNKNOWN_CALL = 440

CLONE_FILES = 0x400
CLONE_PARENT = 0x8000
CLONE_THREAD = 0x10000
CLONE_NAMESPACES = 0x7E020000
PR_SET_NAME, PR_GET_NAME = 15, 16

# An instruction is one of these, how many to skip if it holds and if it does not, and a value.
LOAD_CALL_NUMBER, SKIP_IF_EQUAL, SKIP_IF_AT_LEAST, GIVE = 0x20, 0x15, 0x35, 0x06
NOTIFY = 0x7FC00000


def compile_filter(may_spawn: bool) -> bytes:
    """The filter as BPF, with OWN_PID standing for the confined process's id."""
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    rules.set_attr(seccomp.Attr.ACT_BADARCH, seccomp.KILL_PROCESS)
    rules.set_attr(seccomp.Attr.CTL_OPTIMIZE, 2)  # a search tree, which the kernel loads faster

    def add(action: int, call: str, *conditions: object) -> None:
        # Newer architectures lack the old calls, and older libraries do not know the new ones.
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, call) >= 0:
            rules.add_rule(action, call, *conditions)

    def allow(call: str, argument: int, value: int, mask: int = 0xFFFFFFFF) -> None:
        add(seccomp.ALLOW, call, seccomp.Arg(argument, seccomp.MASKED_EQ, mask, value))

    for call in ALLOWED.split():
        add(seccomp.ALLOW, call)
    for call in REPORTED_ABSENT.split():
        add(seccomp.ERRNO(errno.ENOSYS), call)
    for call in REPORTED_UNSUPPORTED.split():
        add(seccomp.ERRNO(errno.EOPNOTSUPP), call)

    # O_TRUNC empties even a file opened for reading, which Landlock before version 3 allows.
    for call, flags in ("open", 1), ("openat", 2):
        allow(call, flags, 0, mask=os.O_TRUNC)
        allow(call, flags, os.O_WRONLY, mask=os.O_ACCMODE)
        allow(call, flags, os.O_RDWR, mask=os.O_ACCMODE)

    # Shared anonymous pages stay allocated after they leave the resident set.
    allow("mmap", 3, 0, mask=mmap.MAP_SHARED)
    allow("mmap", 3, 0, mask=mmap.MAP_ANONYMOUS)

    for call in "kill", "tgkill":
        allow(call, 0, OWN_PID)
    for target in 0, OWN_PID:
        allow("prlimit64", 0, target)
    for option in PR_SET_NAME, PR_GET_NAME:
        allow("prctl", 0, option)
    for request in "TCGETS", "TIOCGWINSZ", "FIONREAD", "FIONBIO", "FIOCLEX", "FIONCLEX":
        allow("ioctl", 1, getattr(termios, request))
    for action in "F_DUPFD", "F_DUPFD_CLOEXEC", "F_GETFD", "F_SETFD", "F_GETFL", "F_SETFL":
        allow("fcntl", 1, getattr(fcntl, action))

    # asyncio and Rust need pairs. Unlike a datagram pair, these cannot address anyone else.
    for kind in socket.SOCK_STREAM, socket.SOCK_SEQPACKET:
        family = seccomp.Arg(0, seccomp.EQ, socket.AF_UNIX)
        add(seccomp.ALLOW, "socketpair", family, seccomp.Arg(1, seccomp.MASKED_EQ, 0xF, kind))

    if may_spawn:
        for call in PRETENDED.split():
            add(seccomp.ERRNO(0), call)
        for call in ALLOWED_WITH_SPAWNING.split():
            add(seccomp.ALLOW, call)
        allow("clone", 0, 0, mask=CLONE_NAMESPACES | CLONE_PARENT)
    else:
        thread = CLONE_THREAD | CLONE_FILES  # one table of open files, which the launcher watches
        allow("clone", 0, thread, mask=thread | CLONE_NAMESPACES)

    with new_stream() as exported:
        rules.export_bpf(exported)
        return _unknown_calls_absent(seccomp.ERRNO(errno.ENOSYS)) + content_of(exported)


def pausing_filter() -> tuple[int, bytes]:
    """The call that installs a filter, and one that pauses programs as they start and end."""
    import pyseccomp as seccomp

    def number(call: str) -> int:
        return int(seccomp.resolve_syscall(seccomp.Arch.NATIVE, call))

    return number("seccomp"), _assembled(
        (LOAD_CALL_NUMBER, 0, 0, 0),
        (SKIP_IF_EQUAL, 1, 0, number("execve")),
        (SKIP_IF_EQUAL, 0, 1, number("exit_group")),
        (GIVE, 0, 0, NOTIFY),
        (GIVE, 0, 0, seccomp.ALLOW),
    )


def _unknown_calls_absent(action: int) -> bytes:
    """A newer C library then falls back, where "not permitted" would stop a right program."""
    return _assembled(  # libseccomp has no ranges
        (LOAD_CALL_NUMBER, 0, 0, 0),
        (SKIP_IF_AT_LEAST, 0, 1, FIRST_UNKNOWN_CALL),
        (GIVE, 0, 0, action),
    )


def _assembled(*instructions: tuple[int, int, int, int]) -> bytes:
    return b"".join(struct.pack("HBBI", *instruction) for instruction in instructions)
