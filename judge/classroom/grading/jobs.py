"""One program to be judged on one problem, and what comes of it. Both can travel as JSON."""

import re
from collections.abc import Callable, Collection, Iterable
from typing import Annotated, Protocol

from msgspec import Meta, Struct

from judge.core.report import Report
from judge.core.source import Source
from judge.core.verdict import Verdict

Digest = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$")]
FileName = Annotated[str, Meta(pattern=r"^[^/\x00]*[^/.\x00][^/\x00]*$", max_length=255)]
# A name with a dot is a part that an installed package never had, which is the student's slip.
ABSENT_MODULE = re.compile(r"(?m)^ModuleNotFoundError: No module named '(\w{1,80})'")
Tools = tuple[str, ...]  # the languages that a result depends on, each as a suffix or an id


class GradingJob(Struct, frozen=True):
    """It names no student, so equal programs are one job and get one grade."""

    key: Digest  # of all the rest
    problem: FileName
    problem_digest: Digest
    source: Source
    seconds: float  # the time limit, which is thus the same on every machine
    time_factor: float
    tools: Tools

    def __post_init__(self) -> None:
        for name, _ in self.source.files:
            if {"", ".."} & set(name.split("/")):
                raise ValueError(f"{name} lies outside the program's folder")


class Result(Struct, frozen=True):
    job: str
    report: Report | None = None
    error: str = ""  # why there is no report
    setup: str = ""  # the fingerprint of the judge and the tools that gave it

    @property
    def fault(self) -> str:
        """Why this is no grade. A judge error on any test may have cost points."""
        if not self.report:
            return self.error
        if broken := [test.message for test in self.report.tests if test.verdict is Verdict.JE]:
            return broken[0]
        printed = (test.failure.stderr for test in self.report.tests if test.failure)
        if absent := next(filter(None, map(ABSENT_MODULE.search, printed)), None):
            return (
                f"The program imports {absent[1]}, which the grading machine lacks. Install it and "
                f"grade again, or if it is not allowed, add `imports: {{forbid: [{absent[1]}]}}` "
                "to the problem."
            )
        return self.report.message if self.report.verdict is Verdict.JE else ""

    @property
    def is_final(self) -> bool:
        return not self.fault


class Executor(Protocol):
    """This machine, or the workers."""

    def setups(self, wanted: Collection[Tools]) -> set[str]:
        """The fingerprints that results which depend on these tools could get now."""

    def run_all(self, jobs: Iterable[GradingJob], on_result: Callable[[Result], None]) -> None:
        """Hands over one result for each job, in any order. It takes them as it needs them."""

    def close(self) -> None: ...
