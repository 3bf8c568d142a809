"""The kernel calls that confine a process: capabilities, Landlock and seccomp."""

from __future__ import annotations

import ctypes
import os
import stat
import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

OWN_PID = 0x7A5B3C1D  # above any real pid
# What a program may read about itself. The rest of that folder tells of mounts and networks.
OWN_FILES = ("status", "stat", "statm", "maps", "environ")

# Landlock's calls have these numbers on every architecture that Python supports.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, REMOVE_DIR, REMOVE_FILE = 1, 2, 4, 8, 16, 32
MAKE_DIR, MAKE_REG, MAKE_SYM, REFER, TRUNCATE = 1 << 7, 1 << 8, 1 << 12, 1 << 13, 1 << 14
VERSION_1_RIGHTS = (1 << 13) - 1
FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
READING = EXECUTE | READ_FILE | READ_DIR
WRITING = READING | WRITE_FILE | TRUNCATE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_REG | REFER

PR_SET_PDEATHSIG, PR_GET_SECCOMP, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 1, 21, 22, 38
PR_SET_CHILD_SUBREAPER = 36
SECCOMP_MODE_FILTER = 2
CAPABILITY_VERSION_3 = 0x20080522
SIGKILL = 9

libc = ctypes.CDLL(None, use_errno=True)
prctl = libc.prctl  # it reads whole words, whatever it is passed
prctl.argtypes = ctypes.c_int, ctypes.c_ulong, ctypes.c_char_p, ctypes.c_ulong, ctypes.c_ulong


def _checked(result: int, action: str) -> int:
    if result < 0:
        raise OSError(f"the kernel refused to {action} ({os.strerror(ctypes.get_errno())}).")
    return result


def landlock_version() -> int:
    return max(0, int(libc.syscall(CREATE_RULESET, None, 0, 1)))


def has_seccomp() -> bool:
    return bool(prctl(PR_GET_SECCOMP, 0, None, 0, 0) >= 0)


def drop_privileges() -> None:
    """Give up every capability. With no_new_privs, not even root's exec brings them back."""
    _checked(prctl(PR_SET_NO_NEW_PRIVS, 1, None, 0, 0), "set no_new_privs")
    _checked(libc.capset(struct.pack("Ii", CAPABILITY_VERSION_3, 0), bytes(24)), "drop privileges")


def build_ruleset(
    version: int,
    readable: Sequence[str],
    hidden: Sequence[str],
    writable: Sequence[str],
    may_link: bool,
) -> int:
    handled = VERSION_1_RIGHTS | (REFER if version >= 2 else 0) | (TRUNCATE if version >= 3 else 0)
    ruleset = _checked(libc.syscall(CREATE_RULESET, struct.pack("Q", handled), 8, 0), "confine")
    secrets = [os.path.realpath(path) for path in hidden]
    writing = WRITING | MAKE_SYM if may_link else WRITING
    grants = [(path, writing) for path in (*writable, os.devnull)]
    for root in {os.path.realpath(path) for path in readable}:
        grants += _carve(root, secrets)
    for path, rights in grants:
        try:
            target = os.open(path, os.O_PATH)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except PermissionError:
            raise OSError(
                f"{path} is closed to this user once root's privileges are dropped. "
                "Run the judge as the user who owns it."
            ) from None
        if not stat.S_ISDIR(os.fstat(target).st_mode):
            rights &= FILE_RIGHTS
        _checked(_grant(ruleset, target, rights & handled), f"allow {path}")
    return ruleset


def _grant(ruleset: int, target: int, rights: int) -> int:
    """Closes `target`."""
    result: int = libc.syscall(ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, target), 0)
    os.close(target)
    return result


def open_own_files(pid: int | str = "self") -> list[int]:
    return [os.open(f"/proc/{pid}/{name}", os.O_PATH) for name in OWN_FILES]


def filter_program(instructions: ctypes.Array[ctypes.c_char]) -> bytes:
    """As the kernel takes a seccomp filter. It points into `instructions`."""
    return struct.pack("HP", len(instructions) // 8, ctypes.addressof(instructions))


def _carve(path: str, secrets: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Grants for all of `path` but the secrets in it. Landlock itself can only add rights."""
    inside = [secret for secret in secrets if secret.startswith(path + "/")]
    if not inside or not os.path.isdir(path):
        yield path, READING
        return
    yield path, READ_DIR  # Python lists a folder to import from it
    for entry in os.scandir(path):
        if entry.path not in inside and not entry.is_symlink():
            yield from _carve(entry.path, inside)


class Cage:
    """Everything a fresh child needs to confine itself, prepared once so that it does little."""

    def __init__(self, ruleset: int, seccomp_filter: bytes) -> None:
        self._ruleset = ruleset
        self._instructions = ctypes.create_string_buffer(seccomp_filter, len(seccomp_filter))
        self._words = memoryview(self._instructions).cast("B").cast("I")
        self._pid_places = [place for place, word in enumerate(self._words) if word == OWN_PID]
        self._program = filter_program(self._instructions)

    def close(self) -> None:
        os.close(self._ruleset)

    def restrict_files(self) -> None:
        """The rules that it adds stay in the shared set, but name nothing once it has ended."""
        for file in open_own_files():
            _grant(self._ruleset, file, READ_FILE)
        _checked(libc.syscall(RESTRICT_SELF, self._ruleset, 0), "apply Landlock")

    def restrict_calls(self, parent: int, may_spawn: bool) -> None:
        pid = os.getpid()
        for place in self._pid_places:
            self._words[place] = pid
        if may_spawn:  # so that orphans stay below it, where their usage is counted
            _checked(prctl(PR_SET_CHILD_SUBREAPER, 1, None, 0, 0), "let it adopt orphans")
        _checked(prctl(PR_SET_PDEATHSIG, SIGKILL, None, 0, 0), "tie it to the launcher")
        if os.getppid() != parent:  # which died too early for that signal
            os._exit(1)
        _checked(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, self._program, 0, 0), "apply seccomp")
