"""Does every listed solution get its declared verdict, with room to spare?"""

import contextlib
import math

from judge.authoring.verify.results import SolutionRow
from judge.authoring.verify.review import Review
from judge.core.definition import Solution
from judge.core.report import Report
from judge.core.verdict import Verdict
from judge.engine.options import Options
from judge.engine.time_limit import REFERENCE_SHARE
from judge.errors import UsageError, did_you_mean
from judge.languages.choose import language_of
from judge.languages.program import Program
from judge.problem.native.loader import read_solution

SLOW_FACTOR = 1.5  # times the limit, at which a slow solution must still be too slow
MEASURING_FACTOR = 5


def start_solutions(review: Review, stack: contextlib.ExitStack) -> dict[int, Program]:
    """The programs, by their place in the list. They are closed with `stack`."""
    programs = {}
    for place, solution in enumerate(review.problem.definition.solutions):
        try:
            source = read_solution(review.problem.folder, solution.file)
            language = language_of(source.name)
        except UsageError as error:
            review.report(f"solutions.{place}", str(error))
            continue
        try:
            programs[place] = stack.enter_context(review.session.start(source, language))
        except UsageError as error:
            review.notes.append(f"{solution.file} was not run. {error}")
    if not review.problem.definition.solutions:
        review.notes.append("No solutions are listed, so nothing shows that the answers are right.")
    return programs


def check_solutions(review: Review, programs: dict[int, Program]) -> list[SolutionRow]:
    rows: list[SolutionRow] = []
    for place, program in programs.items() if review.problem.tests else ():
        solution = review.problem.definition.solutions[place]
        review.announce(solution.file, len(rows), len(programs))
        findings_before = len(review.findings)
        report = _Candidate(review, solution, program, f"solutions.{place}").check()
        is_sound = len(review.findings) == findings_before
        rows.append(SolutionRow.of(solution.file, solution.expect, report, is_sound))
    return rows


class _Candidate:
    def __init__(self, review: Review, solution: Solution, program: Program, path: str) -> None:
        self._review = review
        self._solution = solution
        self._program = program
        self._path = path
        self._limit = review.problem.definition.limits.time

    def check(self) -> Report:
        solution = self._solution
        names = [group.name for group in self._review.problem.groups]
        for name in solution.groups.keys() - set(names) if self._review.is_complete else ():
            remedy = did_you_mean(name, names) or f" The groups are: {', '.join(names)}."
            self._report(f"names the group '{name}', which does not exist.{remedy}")
        is_slow = Verdict.TLE in (solution.expect, *solution.groups.values())
        if is_slow:
            generous = self._judge(SLOW_FACTOR)
            passed = [test.cpu_seconds for test in generous.tests if test.verdict is Verdict.AC]
            if not self._mismatch(generous) and max(passed, default=0) <= self._limit:
                return generous
        report = self._judge()
        if report.verdict is Verdict.JE:
            self._report(f"cannot be judged, for this reason:\n{report.message}")
        elif mismatch := self._mismatch(report):
            summary, newline, details = mismatch.partition("\n")
            self._report(summary + self._remedy(report) + newline + details)
        elif is_slow and self._mismatch(generous):
            self._report(
                f"is too slow only just: it needs {_slowest(generous):.2f} s, under {SLOW_FACTOR} "
                f"times the limit. {_lower_limit(_slowest(generous))}"
            )
        elif solution.expect is Verdict.AC and _slowest(report) > REFERENCE_SHARE * self._limit:
            report = self._judge(jobs=1)  # it may only have been crowded
            if _slowest(report) > REFERENCE_SHARE * self._limit:
                self._report(
                    f"takes {_slowest(report):.2f} s, over half the limit of {self._limit:g} s. "
                    + _raise_limit(_slowest(report))
                )
        return report

    def _judge(self, time_factor: float = 1, jobs: int | None = None) -> Report:
        options = Options(jobs=jobs or self._review.jobs, time_factor=time_factor)
        return self._review.session.judge(self._program, options)

    def _mismatch(self, report: Report) -> str | None:
        solution = self._solution
        outcomes = [("", solution.expect, report.verdict, report.first_failure)]
        failures = [test for test in report.tests if test.verdict is not Verdict.AC]
        for group in report.groups:
            if group.name in solution.groups:
                failed = next((test for test in failures if test.group == group.name), None)
                declared = solution.groups[group.name]
                outcomes.append(
                    (f" in group {group.name}", declared, group.verdict or declared, failed)
                )
        for where, declared, verdict, test in outcomes:
            if verdict is declared or (verdict is Verdict.AC and not self._review.is_complete):
                continue
            cause = f"should get {declared}{where}, but gets {verdict}"
            if verdict is Verdict.AC:
                return f"{cause}."
            return (
                f"{cause} on test {test.name}. {test.message}"
                if test
                else f"{cause}.\n{report.message}"
            )
        return None

    def _remedy(self, report: Report) -> str:
        expected, failed = self._solution.expect, report.first_failure
        if report.verdict is Verdict.AC and expected is Verdict.TLE:
            return f" It needs {_slowest(report):.2f} s. {_lower_limit(_slowest(report))}"
        if report.verdict is Verdict.AC:
            return " Add a test that catches it."
        if report.verdict is Verdict.TLE and expected is Verdict.AC:
            measured = self._judge(MEASURING_FACTOR)
            if measured.verdict is Verdict.AC:
                return f" It needs {_slowest(measured):.2f} s. {_raise_limit(_slowest(measured))}"
        if self._path == "solutions.0" and failed and failed.verdict is Verdict.WA:
            written = "sample's output" if failed.group == "samples" else "test's answer"
            return f" The reference disagrees with the {written}: mend whichever is wrong."
        return " Mend the solution, or what is declared of it."

    def _report(self, message: str) -> None:
        self._review.report(self._path, f"{self._solution.file} {message}")


def _slowest(report: Report) -> float:
    return max((test.cpu_seconds for test in report.tests), default=0.0)


def _raise_limit(seconds: float) -> str:
    step = 1 if seconds > 0.5 else 0.1
    suggested = math.ceil(1.25 * seconds / REFERENCE_SHARE / step) * step
    return f"Set limits.time to {suggested:g}, or make the largest tests smaller."


def _lower_limit(seconds: float) -> str:
    suggested = math.floor(10 * seconds / (1.25 * SLOW_FACTOR)) / 10
    return f"Add a larger test{f', or set limits.time to {suggested:g}' if suggested else ''}."
