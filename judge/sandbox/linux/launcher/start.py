"""What a freshly forked child does to become the program.

Every object that it touches copies a page of the launcher, so all is worked out beforehand.
"""

from __future__ import annotations

import ctypes
import os
import resource

from judge.sandbox.linux.launcher import confine

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal

    from judge.sandbox.linux.launcher.executables import Pauses
    from judge.sandbox.linux.launcher.wire import Request
else:
    import _signal as signal  # the same functions, without importing enum

FAILURE_FD = 200  # above every other descriptor of the lane
FAILED_TO_START = 127

# It keeps the interpreter's lock, and skips the repairs that only a lasting Python child needs.
bare_fork = ctypes.PyDLL(None, use_errno=True).fork


class Start:
    """Serves many runs of one request."""

    def __init__(self, request: Request, scratch: str) -> None:
        limits = request["limits"]
        self.request = request
        self.folder = request["folder"] or scratch
        self.runs = 0
        self._lane = os.getpid()
        self._cage = _cage_for(request, self.folder)
        self._environment = os.environb | {
            os.fsencode(name): os.fsencode(value) for name, value in request["environment"]
        }
        # The watch stops a program first. These hold if the launcher is starved or killed.
        largest = max(limits["output_bytes"], limits["stderr_bytes"], limits["scratch_bytes"])
        self._cpu_limit = lowered(resource.RLIMIT_CPU, int(limits["cpu_seconds"]) + 2)
        self._file_limit = lowered(resource.RLIMIT_FSIZE, largest + 1)
        self._cores = None if limits["core"] is None else [limits["core"]]

    def fork(self, argv: list[str], fds: list[int], pauses: Pauses | None) -> int:
        """In the child, returns 0 once confined if there is an entry to call, and else never."""
        entry = self.request["entry"]
        if (pid := os.fork() if entry else bare_fork()) < 0:
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
        if pid:
            self.runs += 1
            return pid
        try:
            if pauses:
                pauses.begin()
            self._confine(fds)
            if entry:
                signal.set_wakeup_fd(-1)
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                for name, value in self.request["environment"]:
                    os.environ[name] = value
                os.close(FAILURE_FD)
                return 0
            signal.signal(signal.SIGPIPE, signal.SIG_DFL)
            signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
            os.execve(argv[0], argv, self._environment)
        except BaseException as error:
            os.write(FAILURE_FD, str(error).encode(errors="replace"))
            os._exit(FAILED_TO_START)

    def close(self) -> None:
        self._cage.close()

    def _confine(self, fds: list[int]) -> None:
        os.setpgid(0, 0)
        if self.request["folder"]:
            os.chdir(self.folder)
        if self._cores:
            os.sched_setaffinity(0, self._cores)
        resource.setrlimit(resource.RLIMIT_CPU, self._cpu_limit)
        resource.setrlimit(resource.RLIMIT_FSIZE, self._file_limit)
        self._cage.restrict_files()
        for target, fd in enumerate(fds):  # each is above its target, as are all later ones
            os.dup2(fd, target)
        os.closerange(len(fds), FAILURE_FD)
        self._cage.restrict_calls(self._lane, self.request["may_spawn"])


def _cage_for(request: Request, folder: str) -> confine.Cage:
    confine.drop_privileges()
    writable = folder, *request["writable"]
    ruleset = confine.build_ruleset(
        request["landlock_version"],
        request["readable"],
        request["hidden"],
        writable,
        may_link=bool(request["pausing"]),
    )
    return confine.Cage(ruleset, request["seccomp_filter"])


def lowered(kind: int, value: int) -> tuple[int, int]:
    """Soft and hard limits that a program cannot raise again."""
    hard = resource.getrlimit(kind)[1]
    value = value if hard == resource.RLIM_INFINITY else min(value, hard)
    return value, value
