"""Explains a failed submission: its smallest failing input, a known mistake, or its growth."""

import contextlib
from collections.abc import Iterator

from msgspec.structs import replace

from judge.core.budget import Budget
from judge.core.problem import Test
from judge.core.report import Counterexample, Report
from judge.core.running import Abandoned
from judge.core.streams import size_of, text_of
from judge.core.verdict import Verdict
from judge.engine.session import KEPT_BYTES
from judge.engine.submission import Submission
from judge.errors import JudgeError
from judge.explain.growth import time_growth
from judge.explain.mistakes import LEAST_EVIDENCE, known_mistakes, matching_hint
from judge.explain.search import can_search, start_search, try_test
from judge.kit.exploring import size_order
from judge.practice import saved

SOUGHT = (Verdict.WA, Verdict.RE)
SMALL_BYTES = 1000  # a test up to this size can stand as the counterexample itself
SEARCHED_BYTES = 1 << 16  # no random input equals a larger test by chance
EVIDENCE = 8
FIND_SECONDS, SHRINK_SECONDS = 0.4, 0.4


def diagnose(submission: Submission, report: Report, is_for_class: bool = False) -> Report:
    """The same verdict, with whatever could be found out about it.

    For a class, the counterexample is never a hidden test, and it is not saved.
    """
    problem = submission.problem
    if failed := report.first_failure:
        hints = (test.hint for test in problem.tests if test.name == failed.name)
        report = replace(report, hint=next(hints) or None)
    try:
        if report.verdict is Verdict.TLE and not is_for_class:
            return replace(report, growth=time_growth(submission, report))
        if report.verdict in SOUGHT:
            report = _explain(submission, report, is_for_class)
    except JudgeError as error:  # its message may quote a test
        return report if is_for_class else replace(report, note=f"The diagnosis stopped. {error}")
    if report.counterexample and not is_for_class:
        return replace(report, counterexample=saved.save(problem, report.counterexample))
    return report


def _explain(submission: Submission, report: Report, keeps_secrets: bool) -> Report:
    problem = submission.problem
    failed = {test.name for test in report.tests if test.verdict in SOUGHT}
    evidence: list[Counterexample] = []
    examples: list[Counterexample] = []
    passed = 0
    if can_search(problem):
        search = start_search(submission, seed=0, sought=SOUGHT)
        search.avoid(_small_hidden_inputs(submission) if keeps_secrets else ())
        witnesses = search.find(Budget(FIND_SECONDS, least_runs=100), EVIDENCE)
        evidence, passed = [witness.example for witness in witnesses], search.cases_passed
        if witnesses:
            examples = [search.shrink(witnesses[0], Budget(SHRINK_SECONDS, least_runs=80)).example]
    smallest = len(examples[0].input) if examples else SMALL_BYTES + 1
    tests = [test for test in problem.tests if test.name in failed]
    showable = [test for test in tests if test.is_sample or not keeps_secrets]
    examples += _failures_among(submission, showable, max_bytes=smallest - 1)
    if len(evidence) < LEAST_EVIDENCE and known_mistakes(problem):
        groups = {test.group for test in tests}
        others = [test for test in problem.tests if test.group in groups]
        evidence += _failures_among(submission, others, max_bytes=KEPT_BYTES)
    report = replace(report, hint=matching_hint(submission, evidence) or report.hint)
    if examples:
        return replace(report, counterexample=min(examples, key=lambda it: size_order(it.input)))
    if not passed:
        return report
    return replace(
        report,
        note=f"It passed {passed} small random inputs, so the bug shows only on large or special "
        "ones, such as the test above. Think of overflow, rounding and recursion depth.",
    )


def _small_hidden_inputs(submission: Submission) -> Iterator[str]:
    for test in submission.problem.tests:
        with submission.session.data.open_input(test)[0] as test_input:
            if not test.is_sample and size_of(test_input) <= SEARCHED_BYTES:
                yield text_of(test_input, SEARCHED_BYTES)


def _failures_among(
    submission: Submission, tests: list[Test], max_bytes: int
) -> list[Counterexample]:
    budget, session = Budget(FIND_SECONDS, least_runs=EVIDENCE), submission.session
    failures: list[Counterexample] = []
    for test in tests:
        if not budget.remains() or len(failures) == EVIDENCE:
            break
        with session.data.open(test) as files:
            if size_of(files.input) > max_bytes or size_of(files.answer) > KEPT_BYTES:
                continue
        with contextlib.suppress(Abandoned):
            example = try_test(session, submission.program, test, submission.seconds, budget)
            if example.verdict in SOUGHT:
                failures.append(replace(example, test=test.name))
    return failures
