"""The ways in which a system ends a faulty program, in words."""

import signal

BAD_ACCESS = "invalid memory access: an index out of range, a bad pointer or a full stack"
BAD_DIVISION = "an integer division or remainder by zero, or one that overflows"
ABORT = "it aborted: a failed assertion or an uncaught exception"
BAD_INSTRUCTION = "an illegal instruction, often from a function that lacks its return"
TRAP = "a trap, often from a function that lacks its return"

SIGNAL_CAUSES = {
    "SIGSEGV": BAD_ACCESS,
    "SIGBUS": "invalid memory access",
    "SIGFPE": BAD_DIVISION,
    "SIGABRT": ABORT,
    "SIGILL": BAD_INSTRUCTION,
    "SIGTRAP": TRAP,
    "SIGSYS": "a system call that is not allowed",
}

FIRST_ERROR_STATUS, LAST_ERROR_STATUS = 0xC0000000, 0xC000FFFF
STATUS_CAUSES = {
    0x40000015: ABORT,
    0x80000003: TRAP,
    0xC0000005: BAD_ACCESS,
    0xC0000017: "Windows had no memory for it",
    0xC000001D: BAD_INSTRUCTION,
    0xC0000094: BAD_DIVISION,
    0xC0000095: BAD_DIVISION,
    0xC0000096: BAD_INSTRUCTION,
    0xC00000FD: "a full stack: its recursion is too deep, or a local array too large",
    0xC0000135: "a DLL that it needs is missing from PATH",
    0xC0000139: "a DLL that it needs is on PATH in another version",
    0xC0000374: "a damaged heap: a write out of range, or memory freed twice",
    0xC0000409: ABORT,
    0xE06D7363: ABORT,
}


def describe_signal(exit_code: int) -> str | None:
    """None for a program that exited by itself."""
    if exit_code >= 0:
        return None
    number = -exit_code
    name = {known.value: known.name for known in signal.Signals}.get(number, f"signal {number}")
    return f"{name} ({SIGNAL_CAUSES.get(name) or signal.strsignal(number)})"


def describe_status(exit_code: int) -> str | None:
    """The same for Windows, whose exit codes also tell of crashes."""
    if cause := STATUS_CAUSES.get(exit_code):
        return f"Windows with code 0x{exit_code:08X} ({cause})"
    if FIRST_ERROR_STATUS <= exit_code <= LAST_ERROR_STATUS:
        return f"Windows with code 0x{exit_code:08X}"
    return None
