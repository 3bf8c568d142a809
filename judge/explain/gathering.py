"""Collects the runs that an explanation rests on."""

import contextlib
from collections.abc import Iterable, Iterator

from judge.core.budget import Budget
from judge.core.problem import Test
from judge.core.report import Report, Run, TestResult
from judge.core.running import Abandoned
from judge.core.shrinking import Search, Symptom
from judge.core.streams import size_of, text_of
from judge.core.verdict import Verdict
from judge.engine.session import KEPT_BYTES
from judge.engine.submission import Submission
from judge.explain.evidence import Evidence
from judge.explain.reading.scene import FailedRun
from judge.explain.search import (
    can_search,
    patience_seconds,
    random_test,
    start_search,
    step_of,
    try_test,
)
from judge.kit.exploring import size_order

SOUGHT = (Verdict.WA, Verdict.RE)
ENOUGH_FAILURES = 8
SMALL_BYTES = 1000  # an input up to this size can be read and worked through
SEARCHED_BYTES = 1 << 16  # no random input equals a larger test by chance


def gather(
    submission: Submission, report: Report, budget: Budget, keeps_secrets: bool = False
) -> Evidence:
    """The report must have a failed test. Random inputs that fail are never hidden tests."""
    assert report.first_failure
    tests = {test.name: test for test in submission.problem.tests}
    passing = [tests[it.name] for it in report.tests if it.verdict is Verdict.AC]
    first = tests.pop(report.first_failure.name)
    runs = [(first, _in_full(submission, first, report.first_failure))]
    found: list[FailedRun] = []
    passed = 0
    if report.first_failure.verdict in SOUGHT and can_search(submission.problem):
        search = start_search(submission, seed=0, sought=SOUGHT)
        search.avoid(_small_hidden_inputs(submission) if keeps_secrets else ())
        found = _random_failures(submission, search, Symptom.of(runs[0][1]), budget)
        passed = 0 if found else search.cases_passed
    if report.first_failure.verdict in SOUGHT:
        others = [test for test in tests.values() if test not in passing]
        for test, run in _quick_runs(submission, others, ENOUGH_FAILURES - len(found), budget):
            if run.result.verdict is Verdict.AC:
                passing.append(test)
            else:
                runs.append((test, run))
    own = [FailedRun(test, run, keeps_secrets and not test.is_sample) for test, run in runs]
    evidence = evidence_of(submission, [*own, *found], passing, budget)
    return evidence._replace(random_inputs_passed=passed)


def evidence_of(
    submission: Submission, failures: list[FailedRun], passing: Iterable[Test], budget: Budget
) -> Evidence:
    """It leads with a small input that may be shown, and fails as the first of `failures` does."""
    symptom = Symptom.of(failures[0].run)
    distinct = {failed.run.input: failed for failed in reversed(failures)}
    by_size = sorted(distinct.values(), key=lambda failed: size_order(failed.run.input))
    lead = min(
        by_size,
        key=lambda it: (
            it.is_secret,
            len(it.run.input) > SMALL_BYTES,
            Symptom.of(it.run) != symptom,
        ),
    )
    passing = tuple(passing)
    rest = [failed for failed in by_size if failed is not lead]
    return Evidence(submission, (lead, *rest), passing, budget, _answers(submission, passing))


def random_failure(run: Run) -> FailedRun:
    return FailedRun(random_test(run.input, run.expected), run)


def _in_full(submission: Submission, test: Test, result: TestResult) -> Run:
    """A run that used up its time is not repeated."""
    if result.verdict is not Verdict.TLE:
        run = submission.run(test)
        if run.result.verdict is result.verdict:
            return run
    with submission.session.data.open(test) as files:
        test_input, expected = (text_of(file, KEPT_BYTES) for file in files)
    output = "\n".join(result.failure.output.lines) if result.failure else ""
    return Run(result, test_input, expected, output, "")


def _random_failures(
    submission: Submission, search: Search, symptom: Symptom, budget: Budget
) -> list[FailedRun]:
    witnesses = search.find(step_of(submission, budget, least_runs=100), ENOUGH_FAILURES)
    if witnesses:
        likest = min(witnesses, key=lambda witness: Symptom.of(witness.run) != symptom)
        witnesses.append(search.shrink(likest, step_of(submission, budget, least_runs=80)))
    return [random_failure(witness.run) for witness in witnesses]


def _quick_runs(
    submission: Submission, tests: list[Test], enough: int, budget: Budget
) -> Iterator[tuple[Test, Run]]:
    """Tests that pass or fail quickly, until there are `enough` failures."""
    budget = step_of(submission, budget, least_runs=ENOUGH_FAILURES)
    session, seconds = submission.session, min(submission.seconds, patience_seconds(submission))
    for test in tests:
        if not budget.remains() or enough <= 0:
            return
        if _input_bytes(submission, test) > SEARCHED_BYTES:
            continue
        with contextlib.suppress(Abandoned):
            run = try_test(session, submission.program, test, seconds, budget)
            if run.result.verdict in (*SOUGHT, Verdict.AC):
                enough -= run.result.verdict in SOUGHT
                yield test, run


def _input_bytes(submission: Submission, test: Test) -> int:
    with submission.session.data.open_input(test)[0] as test_input:
        return size_of(test_input)


def _small_hidden_inputs(submission: Submission) -> Iterator[str]:
    for test in submission.problem.tests:
        with submission.session.data.open_input(test)[0] as test_input:
            if not test.is_sample and size_of(test_input) <= SEARCHED_BYTES:
                yield text_of(test_input, SEARCHED_BYTES)


def _answers(submission: Submission, passing: tuple[Test, ...]) -> tuple[str, ...]:
    answers = []
    for test in passing[:ENOUGH_FAILURES]:
        with submission.session.data.open(test) as files:
            answers.append(text_of(files.answer, SMALL_BYTES))
    return tuple(answers)
