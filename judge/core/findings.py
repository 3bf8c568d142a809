"""Faults in a problem's files, collected so that one run can report them all."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.errors import ProblemError

SHOWN_AT_ONCE = 10


class Finding(NamedTuple):
    file: Path
    line: int | None
    message: str  # the cause, then the remedy

    def __str__(self) -> str:
        return f"{self.file}{f':{self.line}' if self.line else ''}: {self.message}"


class BrokenProblem(ProblemError):
    def __init__(self, *findings: Finding) -> None:
        self.findings: Sequence[Finding] = findings
        lines = [str(finding) for finding in findings[:SHOWN_AT_ONCE]]
        if len(findings) > SHOWN_AT_ONCE:
            lines.append(f"... and {len(findings) - SHOWN_AT_ONCE} more.")
        super().__init__("\n".join(lines))
