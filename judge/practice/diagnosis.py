"""Explains a failed submission: its causes, and the smallest input that shows them."""

import contextlib
import math
from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from judge.core.budget import Budget
from judge.core.report import Counterexample, Report, Run
from judge.core.verdict import Verdict
from judge.engine.submission import Submission
from judge.errors import JudgeError
from judge.explain.evidence import Evidence, Explanation
from judge.explain.explanation import explain
from judge.explain.gathering import SMALL_BYTES, SOUGHT, evidence_of, gather
from judge.explain.growth import time_growth
from judge.explain.reading.scene import FailedRun
from judge.languages.language import Product
from judge.practice import saved
from judge.practice.tryout import Tryout

SECONDS, COMPILED_SECONDS = 5, 10
BRIEF_SHARE = 0.5  # for `judge test`, and for each program of a class

Explained = TypeVar("Explained", bound=Struct)


def diagnose(
    submission: Submission, report: Report, is_for_class: bool = False, seconds: float | None = None
) -> Report:
    """The same verdict, with whatever could be found out about it in so many seconds.

    For a class, it holds nothing of a hidden test and no mend, and nothing is saved.
    """
    failed = report.first_failure
    if not failed or failed.verdict is Verdict.JE or seconds == 0:
        return report
    test = next(test for test in submission.problem.tests if test.name == failed.name)
    report = replace(report, hint=test.hint or None)
    usual = usual_seconds(submission) * (BRIEF_SHARE if is_for_class else 1)
    try:
        # Unless the time is set, a busy machine may not cost the learner the failing input.
        evidence = gather(submission, report, Budget(seconds or math.inf), is_for_class)
        evidence = evidence if seconds else evidence._replace(budget=Budget(usual))
        report = _with_input(report, evidence)
        report = with_explanation(report, evidence, shows_mend=not is_for_class)
        if report.verdict is Verdict.TLE and not is_for_class:
            report = replace(report, growth=time_growth(submission, report))
    except JudgeError as error:  # its message may quote a test
        return report if is_for_class else replace(report, note=f"The diagnosis stopped. {error}")
    if is_for_class:
        return report
    if report.counterexample:
        return replace(report, counterexample=saved.save(submission.problem, report.counterexample))
    saved.remember(submission.problem, test)
    return report


def explain_tryouts(
    submission: Submission, tryouts: Sequence[Tryout], seconds: float | None = None
) -> Explanation:
    """From these runs alone. One whose input is outside the statement shows no fault."""
    fair = [it for it in tryouts if not it.note]
    passing = [it.test for it in fair if it.result.verdict is Verdict.AC and it.test.is_checked]
    failures = [
        FailedRun(it.test, Run(it.result, it.input, it.expected or "", it.output, it.stderr))
        for it in fair
        if it.result.verdict not in (Verdict.AC, Verdict.JE)
    ]
    if failures and seconds != 0:
        budget = Budget(seconds or BRIEF_SHARE * usual_seconds(submission))
        with contextlib.suppress(JudgeError):  # `submit` tells of a fault in the other tests
            return explain(evidence_of(submission, failures, passing, budget), wants_mend=False)
    return Explanation()


def usual_seconds(submission: Submission) -> float:
    is_compiled = submission.program.language.product is not Product.SOURCE
    return (COMPILED_SECONDS if is_compiled else SECONDS) * submission.session.host.patience


def with_explanation(report: Explained, evidence: Evidence, shows_mend: bool = True) -> Explained:
    """For any report with `causes`, `cited_lines`, `mend` and `hint`."""
    found = explain(evidence, wants_mend=shows_mend)
    report = replace(report, hint=found.hint) if found.hint else report
    return replace(
        report,
        causes=found.causes,
        cited_lines=found.cited_lines,
        mend=found.mend if shows_mend else None,
    )


def _with_input(report: Report, evidence: Evidence) -> Report:
    lead = evidence.smallest
    is_readable = lead.test.is_transient or len(lead.run.input) <= SMALL_BYTES
    if lead.verdict in SOUGHT and is_readable and not lead.is_secret:
        name = None if lead.test.is_transient else lead.test.name
        return replace(report, counterexample=Counterexample.of(lead.run, name))
    if passed := evidence.random_inputs_passed:
        note = f"It passed {passed} small random inputs, so it fails only on large or special ones."
        return replace(report, note=note)
    return report
