"""From the tests' results to the report."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from judge.core.problem import Problem
from judge.core.report import GroupResult, Report, TestResult
from judge.core.scoring import Scores
from judge.core.verdict import Verdict


class Circumstances(NamedTuple):
    """What was run, and how."""

    file: str
    language: str
    language_name: str
    time_limit_seconds: float
    why_unconfined: str | None
    remarks: tuple[str, ...] = ()


def report_of(
    problem: Problem,
    circumstances: Circumstances,
    results: Sequence[TestResult],
    compile_error: str | None = None,
) -> Report:
    scores = Scores(problem.root, results)
    verdict, message = _overall(problem, scores, results)
    if compile_error is not None:
        verdict, message = Verdict.CE, compile_error
    not_run = (None if compile_error is None else Verdict.CE), 0.0
    groups = [
        GroupResult(it.name, *scores.of_group.get(it.name, not_run), it.points, len(it.tests))
        for it in problem.groups
    ]
    return Report(
        problem=problem.id,
        title=problem.definition.title,
        file=circumstances.file,
        language=circumstances.language,
        language_name=circumstances.language_name,
        verdict=verdict,
        message=message,
        score=round(scores.overall.score, 6),
        max_score=round(problem.root.points, 6),
        time_limit_seconds=circumstances.time_limit_seconds,
        memory_limit_mib=problem.definition.limits.memory,
        confined=circumstances.why_unconfined is None,
        why_unconfined=circumstances.why_unconfined,
        has_several_answers=bool(problem.checkers),
        is_interactive=problem.interactor is not None,
        groups=tuple(groups),
        tests=tuple(results),
        remarks=circumstances.remarks,
        grader_verdict=scores.overall.verdict if problem.has_own_grader else None,
    )


def _overall(
    problem: Problem, scores: Scores, results: Sequence[TestResult]
) -> tuple[Verdict, str]:
    """That of the first failing test, unless the problem's grader gives full marks in spite of it."""
    if scores.fault:
        return Verdict.JE, scores.fault
    failures = [result for result in results if result.verdict is not Verdict.AC]
    verdict, score = scores.overall
    has_full_marks = problem.root.points and math.isclose(score, problem.root.points)
    if problem.full_marks_are_accepted and verdict is Verdict.AC and has_full_marks:
        failures = [result for result in failures if result.verdict is Verdict.JE]
    return (failures[0].verdict, failures[0].message) if failures else (Verdict.AC, "")
