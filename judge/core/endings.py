"""How a run ended, in words."""

import signal

from judge.core.running import MIB, Excess, Limits, Outcome

DISK_IS_FULL = "The disk is full. Free some space, or set TMPDIR to another disk."
SIGNAL_CAUSES = (
    (signal.SIGSEGV, "invalid memory access: an index out of range, a bad pointer or a full stack"),
    (signal.SIGBUS, "invalid memory access"),
    (signal.SIGFPE, "an integer division or remainder by zero, or one that overflows"),
    (signal.SIGABRT, "it aborted: a failed assertion or an uncaught exception"),
    (signal.SIGILL, "an illegal instruction, often from a function that lacks its return"),
    (signal.SIGTRAP, "a trap, often from a function that lacks its return"),
    (signal.SIGSYS, "a system call that is not allowed"),
)


def describe_ending(outcome: Outcome, limits: Limits) -> str:
    """A phrase to follow the program's name, for a run that did not succeed."""
    match outcome.excess:
        case Excess.CPU:
            return f"used more than {limits.cpu_seconds:g} s of CPU time"
        case Excess.IDLE:
            return (
                f"sat idle until the wall-clock cap of {limits.wall_seconds:g} s: "
                "it sleeps, or waits for input that never comes"
            )
        case Excess.STARVED:
            return "hardly got to run, as this machine is too busy; try again when it is quieter"
        case Excess.MEMORY:
            return f"needed more than {limits.memory_bytes / MIB:g} MiB of memory"
        case Excess.OUTPUT:
            return f"printed more than {limits.output_bytes / MIB:g} MiB"
        case Excess.STDERR:
            return f"printed more than {limits.stderr_bytes / MIB:g} MiB to stderr"
        case Excess.SCRATCH:
            return (
                f"wrote more than {limits.scratch_bytes / MIB:g} MiB "
                f"or {limits.scratch_files} files to disk"
            )
        case Excess.PATIENCE:
            return "did not finish"
        case Excess.THREADS:
            return f"started more than {limits.threads} threads"
    if outcome.exit_code >= 0:
        return f"exited with status {outcome.exit_code}"
    number = -outcome.exit_code
    name = {known.value: known.name for known in signal.Signals}.get(number, f"signal {number}")
    cause = dict[int, str](SIGNAL_CAUSES).get(number) or signal.strsignal(number)
    return f"was ended by {name} ({cause})"
