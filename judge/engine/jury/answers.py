"""What a problem's own programs answer, and what is said when one breaks instead."""

import re
from pathlib import Path
from typing import NamedTuple

from judge.core.endings import describe_ending
from judge.core.findings import BrokenProblem, Finding
from judge.core.running import MIB, Execution, Limits

LIMITS = Limits(cpu_seconds=30, wall_seconds=30, memory_bytes=4096 * MIB, output_bytes=1024 * MIB)
MESSAGE_BYTES = 2000


class Assessment(NamedTuple):
    reason: str | None = None  # why the output is wrong
    score: float | None = None


def breakdown(
    file: Path, run: Execution, limits: Limits, test_name: str, remedy: str = "Mend it."
) -> BrokenProblem:
    stderr = re.sub(r"(?m)^Traceback.*\n(?! )", "", run.stderr)  # none of its own frames
    details = "\n".join(stderr.strip().splitlines()[-12:])[-MESSAGE_BYTES:]
    message = f"{describe_ending(run.outcome, limits)} on test {test_name}. {remedy}\n{details}"
    lines = re.findall(rf'File "{re.escape(file.name)}", line (\d+)', run.stderr)
    return BrokenProblem(Finding(file, int(lines[-1]) if lines else None, message.strip()))


def interactor_limits(program: Limits) -> Limits:
    """It must outlast the program, however long that is kept waiting."""
    seconds = max(LIMITS.cpu_seconds, program.wall_seconds)
    return LIMITS._replace(cpu_seconds=seconds, wall_seconds=20 * seconds, core=program.core)
