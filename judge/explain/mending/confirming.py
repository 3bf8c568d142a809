"""Whether a version that passes the screening is a true mend. The engine has the last word."""

from collections.abc import Sequence

from judge.core.running import Abandoned
from judge.core.verdict import Verdict
from judge.engine.options import Progress
from judge.errors import UsageError
from judge.explain.edits.edit import Kind
from judge.explain.mending.attempts import Attempt
from judge.explain.mending.cases import Cases
from judge.explain.mending.changes import changed_lines, line_before
from judge.explain.mending.marking import Marker
from judge.explain.mending.patient import Patient
from judge.explain.mending.versions import UNEDITED, Case, Result, Task, Versions
from judge.languages.program import CompileError

PATIENT_SECONDS = 0.25
OVERTIME_SECONDS = 1  # a version that has come this far is worth finishing
# Where fresh inputs may be invalid, a mend must pass this share of them: less for a common slip.
LEAST_AGREEMENT, LEAST_IF_COMMON, COMMON = 0.9, 0.6, 1.9
MOST_LOST_LINES, MOST_LOST_SHARE = 2, 0.3


class Confirmation:
    def __init__(self, patient: Patient, cases: Cases, marker: Marker) -> None:
        self._patient, self._cases, self._marker = patient, cases, marker
        self.refutations: list[Case] = []  # inputs on which a hopeful version has failed

    def agreement(self, versions: Versions, index: int) -> float:
        """The share of fresh inputs that it passes; 0 if it fails any that is known to be valid."""
        known = [*self.refutations, *(it for it in self._cases.failed if it.test.is_transient)]
        if self._failing(versions, index, known):
            return 0
        fresh = self._cases.fresh
        if (failing := self._failing(versions, index, fresh)) and self._cases.are_fresh_valid:
            self.refutations.append(failing[0])
            return 0
        return 1 - len(failing) / max(1, len(fresh))

    def may_be_chance(self, attempt: Attempt) -> bool:
        """With only a few tests to go by, some far-fetched edit will always pass."""
        tests = self._patient.bench.submission.problem.tests
        return not self._cases.fresh and attempt.rarity > COMMON + len(tests) - 1

    def keeps_the_work(
        self,
        attempt: Attempt,
        lines_run: set[int],
        versions: Versions,
        index: int,
        cases: Sequence[Case],
    ) -> bool:
        """An edit that steps round the learner's code has not found the mistake in it."""
        tasks = [Task(case, PATIENT_SECONDS) for case in cases if case.is_small]
        if not (reached := lines_reached(versions.trace(index, tasks) if tasks else [])):
            return True
        kept = {line_before(attempt.original, attempt.text, line) for line in reached}
        lost = lines_run - kept - set(changed_lines(attempt.original, attempt.text))
        if any(step.kind is Kind.SPECIAL_CASE for step in attempt.steps):  # from the reference
            return not lost
        return len(lost) <= max(MOST_LOST_LINES, MOST_LOST_SHARE * len(lines_run))

    def is_accepted(self, text: str) -> bool:
        """Raises Abandoned if the time is up first."""
        bench = self._patient.bench.with_overtime(OVERTIME_SECONDS)
        submission = bench.submission
        options = submission.options._replace(run_all=False, time_factor=1)

        def watch(progress: Progress) -> None:
            if not bench.budget.remains():
                raise Abandoned

        try:
            with bench.built(text) as program:
                report = submission.session.judge(program, options, watch, submission.seconds)
        except (CompileError, UsageError):  # it may have grown past the problem's limit on size
            return False
        failed = {it.name for it in report.tests if it.verdict is not Verdict.AC}
        for test in [test for test in submission.problem.tests if test.name in failed][:1]:
            self.refutations += filter(None, [self._cases.opened(test)])
        return report.verdict is Verdict.AC and not failed

    def holds(self, text: str) -> bool:
        """For a text that was not found by searching."""
        agreement = self.agreement(self._patient.versions(text, []), UNEDITED)
        return is_enough(agreement, COMMON) and self.is_accepted(text)

    def _failing(self, versions: Versions, index: int, cases: Sequence[Case]) -> list[Case]:
        bench = self._patient.bench
        tasks = [Task(case, bench.seconds_for(case, PATIENT_SECONDS)) for case in cases]
        results = versions.run([index], tasks)[0] if tasks else []
        return self._marker.failing(dict(zip(cases, results, strict=True)))


def is_enough(agreement: float, rarity: float) -> bool:
    return agreement >= (LEAST_IF_COMMON if rarity <= COMMON else LEAST_AGREEMENT)


def lines_reached(results: Sequence[Result]) -> set[int]:
    return set().union(*(result.lines for result in results))
