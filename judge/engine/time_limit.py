"""A problem's time limit on this machine: as stated, or from the time that its solutions take."""

import contextlib
import math
import os
import threading
from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec.structs import replace

from judge.core.findings import BrokenProblem
from judge.core.hashing import cache_key
from judge.core.problem import JurySolution, Problem
from judge.core.report import Report
from judge.core.verdict import Verdict
from judge.engine.jury import Jury
from judge.engine.jury.programs import language_of_code
from judge.engine.options import Listener, Progress, Stage, ignore
from judge.engine.parallel import core_count, for_each
from judge.errors import JudgeError, UsageError
from judge.languages.host import Host
from judge.languages.program import CompileError
from judge.storage.cache import Cache

MEASURING_SECONDS = 60.0
STAND_IN_SECONDS = 10.0  # above nearly every contest's limit, so that no right program fails
STAND_IN_REMARK = (
    f"The package states no time limit, so {STAND_IN_SECONDS:g} s stands in: its jury's programs, "
    "which would measure one, may run only under confinement. If you know the contest's limit, "
    "write its seconds in a file called .timelimit in the package."
)
REFERENCE_SHARE = 0.5  # of the limit, which is all that an accepted solution may need
MOST_OVERRUN = 10  # times the limit; a reference that needs more says nothing of the machine

# Judges one of the problem's own solutions, given a time limit and a number of jobs.
JudgeOwn = Callable[[JurySolution, float, int], Report]
# The CPU times of one that may fail the tests that it is timed on, given a time limit.
TimeOwn = Callable[[JurySolution, float], list[float]]


class TimeLimit:
    """Whatever it measures, it measures once."""

    def __init__(self, jury: Jury, judge_own: JudgeOwn, time_own: TimeOwn) -> None:
        self._jury = jury
        self._judge_own = judge_own
        self._time_own = time_own
        self._lock = threading.RLock()
        self._seconds: float | None = None
        self._reference_seconds: float | None = None

    def seconds(self, tell: Listener = ignore) -> float:
        if self._seconds is None:
            with self._lock:
                problem, host = self._jury.problem, self._jury.host
                known = stand_in_limit(problem, host) or known_limit(problem, host.cache)
                self._seconds = known or self._measure(tell)
        return self._seconds

    def explained_in(self, report: Report) -> Report:
        if not stand_in_limit(self._jury.problem, self._jury.host):
            return report
        return replace(report, remarks=(*report.remarks, STAND_IN_REMARK))

    def needed_here(self, jobs: int, tell: Listener) -> float:
        """The limit of which the reference takes its fair share on this machine; 0 if unknown."""
        with self._lock:
            if self._reference_seconds is None:
                tell(Progress(Stage.MEASURING, 0, 1))
                try:
                    self._reference_seconds = self._time_reference(jobs)
                except JudgeError:  # a broken reference is for `verify` to report
                    self._reference_seconds = 0
        return math.ceil(100 * self._reference_seconds / REFERENCE_SHARE) / 100

    def settle(self, reports: Iterable[Report]) -> float:
        """Works the limit out, given the reports of the solutions that must pass, and keeps it."""
        problem, rule = self._jury.problem, self._jury.problem.measuring
        assert rule
        accepted = [report for report in reports if report.grader_verdict is Verdict.AC]
        times = [it.cpu_seconds for report in accepted for it in report.tests if it.verdict == "AC"]
        may_fail = [it for it in rule.solutions if it.timed_on is not None]

        def measure(solution: JurySolution) -> None:
            with contextlib.suppress(UsageError, BrokenProblem, CompileError):
                times.extend(self._time_own(solution, MEASURING_SECONDS))

        if times or len(may_fail) == len(rule.solutions):  # else they would set it too low
            for_each(may_fail, measure, core_count())
        if not times:
            return problem.definition.limits.time
        steps = max(1, math.ceil(max(times) * rule.multiplier / rule.resolution))
        seconds = round(steps * rule.resolution, 6)
        self._jury.host.cache.replace(_key(problem), repr(seconds).encode())
        return seconds

    def _measure(self, tell: Listener) -> float:
        problem = self._jury.problem
        assert problem.measuring
        solutions = [it for it in problem.measuring.solutions if it.timed_on is None]
        jobs_each = max(1, core_count() // max(1, len(solutions)))
        reports: list[Report] = []

        def measure(solution: JurySolution) -> None:
            with contextlib.suppress(UsageError, BrokenProblem):  # `verify` lists these
                reports.append(self._judge_own(solution, MEASURING_SECONDS, jobs_each))
                tell(Progress(Stage.MEASURING, len(reports), len(solutions)))

        tell(Progress(Stage.MEASURING, 0, len(solutions)))
        for_each(solutions, measure, core_count())
        return self.settle(reports)

    def _time_reference(self, jobs: int) -> float:
        problem = self._jury.problem
        if not problem.reference or problem.measuring:  # such a limit fits this machine already
            return 0
        solution = JurySolution(problem.reference, language_of_code(self._jury.reference).id)

        def slowest(jobs: int) -> float:
            report = self._judge_own(solution, MOST_OVERRUN * self.seconds(), jobs)
            is_accepted = report.verdict is Verdict.AC
            return max(test.cpu_seconds for test in report.tests) if is_accepted else 0

        seconds = slowest(jobs)
        if seconds > REFERENCE_SHARE * self.seconds() and jobs > 1:
            return min(seconds, slowest(1))  # its tests may only have crowded each other
        return seconds


def stand_in_limit(problem: Problem, host: Host) -> float | None:
    """For a limit that only strangers' programs could measure, where they may not run."""
    needs_strangers = problem.is_foreign and problem.measuring and problem.measuring.solutions
    if needs_strangers and host.confinement.why_absent and not known_limit(problem, host.cache):
        return STAND_IN_SECONDS
    return None


def known_limit(problem: Problem, cache: Cache) -> float | None:
    """None if it has yet to be measured."""
    if not problem.measuring:
        return problem.definition.limits.time
    stored = cache.read(_key(problem))
    return float(stored) if stored else None


def _key(problem: Problem) -> str:
    import socket  # slow to import, and most problems state their limit

    rule = problem.measuring
    assert rule
    programs = [
        (it.source.digest(), it.language, sorted(it.timed_on or ())) for it in rule.solutions
    ]
    sizes = [
        (it.name, os.path.getsize(it.input)) for it in problem.tests if isinstance(it.input, Path)
    ]
    margins = rule.multiplier, rule.resolution
    return cache_key("time limit", programs, sizes, margins, socket.gethostname())
