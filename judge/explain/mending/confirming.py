"""The last word on a mend is the engine's own."""

from judge.core.budget import Budget
from judge.core.running import Abandoned
from judge.core.verdict import Verdict
from judge.engine.options import Progress
from judge.explain.mending.cases import LARGEST_BYTES, PASSED, Cases
from judge.explain.mending.patient import Patient
from judge.explain.mending.versions import UNEDITED, Case, Task, Versions

FRESH_SECONDS = 0.25
OVERTIME_SECONDS = 1


class Confirmation:
    def __init__(self, patient: Patient, cases: Cases) -> None:
        self._patient, self._cases = patient, cases
        self.refutations: list[Case] = []  # inputs on which a hopeful version has failed

    def accepts(self, text: str) -> bool:
        unedited = self._patient.versions(text, [])
        return self.passes_fresh_inputs(unedited, UNEDITED) and self.is_accepted(text)

    def passes_fresh_inputs(self, versions: Versions, index: int) -> bool:
        cases = [*self._cases.failed, *self._cases.fresh]
        tasks = [Task(case, FRESH_SECONDS) for case in cases if case.test.is_transient]
        results = versions.run([index], tasks)[0] if tasks else []
        for (case, _), result in zip(tasks, results, strict=True):
            if self._cases.mark(case, result) < PASSED:
                self.refutations.append(case)
                return False
        return True

    def is_accepted(self, text: str) -> bool:
        """Raises Abandoned if the time is up first."""
        bench = self._patient.bench
        submission = bench.submission
        options = submission.options._replace(run_all=False, time_factor=1)
        # A version that has come this far is worth finishing, though a little late.
        overtime = bench.budget.seconds_left() + OVERTIME_SECONDS
        deadline = Budget(overtime)

        def watch(progress: Progress) -> None:
            if not deadline.remains():
                raise Abandoned

        with bench.start(text) as program:
            report = submission.session.judge(program, options, watch, submission.seconds)
        failed = {it.name for it in report.tests if it.verdict is not Verdict.AC}
        for test in [test for test in submission.problem.tests if test.name in failed][:1]:
            self.refutations += filter(None, [self._cases.opened(test, LARGEST_BYTES)])
        return report.verdict is Verdict.AC and not failed
