"""Collects the runs that an explanation rests on."""

import contextlib

from judge.core.budget import Budget
from judge.core.report import Report
from judge.core.running import Abandoned
from judge.core.verdict import Verdict
from judge.engine.submission import Submission
from judge.explain.evidence import Evidence, FailedRun


def gather(submission: Submission, report: Report, budget: Budget) -> Evidence:
    verdicts = {result.name: result.verdict for result in report.tests}
    tests = [test for test in submission.problem.tests if test.name in verdicts]
    passing = [test for test in tests if verdicts[test.name] is Verdict.AC]
    failures = []
    for test in tests:
        if verdicts[test.name] is not Verdict.AC:
            with contextlib.suppress(Abandoned):
                failures.append(FailedRun(test, submission.run(test)))
    failures.sort(key=lambda failed: len(failed.run.input))
    return Evidence(submission, tuple(failures), tuple(passing), budget)
