"""The ways in which a system ends a faulty program, in words."""

import signal

SIGNAL_CAUSES = {
    "SIGSEGV": "invalid memory access: an index out of range, a bad pointer or a full stack",
    "SIGBUS": "invalid memory access",
    "SIGFPE": "an integer division or remainder by zero, or one that overflows",
    "SIGABRT": "it aborted: a failed assertion or an uncaught exception",
    "SIGILL": "an illegal instruction, often from a function that lacks its return",
    "SIGTRAP": "a trap, often from a function that lacks its return",
    "SIGSYS": "a system call that is not allowed",
}


def describe_signal(exit_code: int) -> str | None:
    """None for a program that exited by itself."""
    if exit_code >= 0:
        return None
    number = -exit_code
    name = {known.value: known.name for known in signal.Signals}.get(number, f"signal {number}")
    return f"{name} ({SIGNAL_CAUSES.get(name) or signal.strsignal(number)})"
