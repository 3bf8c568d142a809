"""One file to be judged on one problem, and what comes of it. Both can travel as JSON."""

from collections.abc import Callable, Iterable
from typing import Annotated

from msgspec import Meta, Struct

from judge.core.report import Report
from judge.core.verdict import Verdict

Digest = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$")]
FileName = Annotated[str, Meta(pattern=r"^[^/\x00]*[^/.\x00][^/\x00]*$", max_length=255)]


class Job(Struct, frozen=True):
    """It names no student, so equal files are one job and get one grade."""

    key: Digest
    problem: FileName
    problem_digest: Digest
    file: FileName
    source: bytes
    seconds: float  # the time limit, which is thus the same on every machine


class Result(Struct, frozen=True):
    job: str
    report: Report | None = None
    error: str = ""  # why there is no report

    @property
    def fault(self) -> str:
        """Why this is no grade. A judge error on any test may have cost points."""
        if not self.report:
            return self.error
        broken = [test.message for test in self.report.tests if test.verdict is Verdict.JE]
        return broken[0] if broken else self.report.message * (self.report.verdict is Verdict.JE)

    @property
    def is_final(self) -> bool:
        return not self.fault


# Judges the jobs in any order, and hands over one result for each. It takes them as it needs them.
RunJobs = Callable[[Iterable[Job], Callable[[Result], None]], None]
