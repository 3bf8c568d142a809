"""What a verification finds."""

from msgspec import Struct

from judge.core.findings import Finding
from judge.core.report import Report
from judge.core.verdict import Verdict


class SolutionRow(Struct, frozen=True):
    file: str
    expected: str
    verdict: Verdict
    groups: dict[str, Verdict | None]
    cpu_seconds: float  # of its slowest test
    is_sound: bool
    language: str
    score: float

    @classmethod
    def of(cls, file: str, expected: str, report: Report, is_sound: bool) -> "SolutionRow":
        groups = {group.name: group.verdict for group in report.groups}
        seconds = max((test.cpu_seconds for test in report.tests), default=0.0)
        rest = seconds, is_sound, report.language, report.score
        return cls(file, expected, report.verdict, groups, *rest)


class Skipped(Struct, frozen=True):
    file: str
    reason: str


class Verification(Struct, frozen=True):
    problem: str
    findings: tuple[Finding, ...]
    notes: tuple[str, ...] = ()  # on what could not be checked
    test_count: int = 0
    time_limit_seconds: float = 0
    groups: tuple[str, ...] = ()
    solutions: tuple[SolutionRow, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    solutions_cpu_seconds: float = 0  # of every run of every solution
