"""How a run ended, in words."""

from judge.core.running import MIB, Excess, Limits, Outcome

DISK_IS_FULL = "The disk is full. Free some space, or set TMPDIR to another disk."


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
    if outcome.crash:
        return f"was ended by {outcome.crash}"
    return f"exited with status {outcome.exit_code}"
