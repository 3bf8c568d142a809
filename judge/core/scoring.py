"""From the tests' results to each group's, and which tests a failure makes needless."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judge.core.problem import Grading, Group, ScoreRule, Test, VerdictRule
from judge.core.report import TestResult
from judge.core.verdict import Verdict

WORST_FIRST = (Verdict.JE, Verdict.RE, Verdict.MLE, Verdict.TLE, Verdict.OLE, Verdict.WA)
SCORE_SLACK = 1e-6


class Grade(NamedTuple):
    verdict: Verdict
    score: float


class Scores:
    """A group that was not run has no grade."""

    def __init__(self, root: Group, results: Sequence[TestResult]) -> None:
        self._results = {result.name: result for result in results}
        self.of_group: dict[str, Grade] = {}
        self.fault: str | None = None  # of the problem
        self.overall = self._grade(root) or Grade(Verdict.CE, 0)

    def _grade(self, member: Test | Group) -> Grade | None:
        if isinstance(member, Test):
            return self._grade_test(member)
        grading, grades = member.grading, []
        for required in map(self.of_group.get, grading.requires):
            if not required or required.verdict is not Verdict.AC:
                return Grade(required.verdict if required else Verdict.WA, 0)
        has_stopped = False
        for inner in member.members:
            grade = self._grade(inner)  # even if it cannot count, since --all shows it
            if grade and not has_stopped and _counts(inner):
                grades.append(grade)
                has_stopped = grade.verdict is not Verdict.AC and not grading.goes_on
        if not grades:
            return (
                None if any(isinstance(it, Test) for it in member.walk()) else Grade(Verdict.AC, 0)
            )
        verdict = _verdict(grading, [grade.verdict for grade in grades])
        score = _score(member, verdict, [grade.score for grade in grades])
        low, high = grading.bounds
        is_too_low = score < low - SCORE_SLACK and verdict is Verdict.AC
        if grading.counts and (is_too_low or score > high + SCORE_SLACK):
            self.fault = f"The score {score:g} of data/{member.name} is outside its range, {low:g} to {high:g}."
        self.of_group[member.name] = Grade(verdict, score)
        return self.of_group[member.name]

    def _grade_test(self, test: Test) -> Grade | None:
        if not (result := self._results.get(test.name)):
            return None
        if result.verdict is not Verdict.AC:
            return Grade(result.verdict, test.settings.reject_score)
        return Grade(
            Verdict.AC, test.settings.accept_score if result.score is None else result.score
        )


def _counts(member: Test | Group) -> bool:
    return isinstance(member, Test) or member.grading.counts


def _verdict(grading: Grading, verdicts: list[Verdict]) -> Verdict:
    errors = [verdict for verdict in verdicts if verdict is not Verdict.AC]
    if not errors or grading.verdict is VerdictRule.ALWAYS_ACCEPT:
        return Verdict.AC
    if grading.accepts_any and Verdict.AC in verdicts:
        return Verdict.AC
    is_first = grading.verdict is VerdictRule.FIRST_ERROR
    return errors[0] if is_first else min(errors, key=WORST_FIRST.index)


def _score(group: Group, verdict: Verdict, scores: list[float]) -> float:
    match group.grading.score:
        case ScoreRule.PER_TEST:
            return group.points * (math.fsum(scores) / len(group.members))
        case ScoreRule.SUM:
            return math.fsum(scores)
        case ScoreRule.AVERAGE:
            return math.fsum(scores) / len(scores)
        case ScoreRule.MIN:
            return min(scores)
        case ScoreRule.MAX:
            return max(scores)
    return group.points if verdict is Verdict.AC else 0.0


def made_needless(root: Group) -> list[tuple[range, ...]]:
    """For each test in order, the places of those that need not be run if it fails."""
    groups = [it for it in root.walk() if isinstance(it, Group)]
    sizes = {it.name: sum(isinstance(inner, Test) for inner in it.walk()) for it in groups}
    spans = _spans(root, 0, sizes)
    dependents: dict[str, list[range]] = {}
    for group in reversed(groups):  # only later groups depend on one, so its list is complete
        dependents[group.name] = _joined(dependents.get(group.name, []))
        for name in group.grading.requires:
            dependents.setdefault(name, []).extend([spans[group.name], *dependents[group.name]])
    needless: list[tuple[range, ...]] = []

    def visit(group: Group, if_it_fails: tuple[range, ...]) -> None:
        grading = group.grading
        is_strict = not grading.accepts_any and grading.verdict is not VerdictRule.ALWAYS_ACCEPT
        inherited = (*if_it_fails, *dependents[group.name]) if is_strict else ()
        for member in group.members:
            end = len(needless) + (sizes[member.name] if isinstance(member, Group) else 1)
            rest = () if grading.goes_on else (range(end, spans[group.name].stop),)
            if isinstance(member, Group):
                visit(member, (*inherited, *rest) if member.grading.counts else ())
            else:
                needless.append((*inherited, *rest))

    visit(root, ())
    return needless


def _joined(spans: list[range]) -> list[range]:
    joined: list[range] = []
    for span in sorted(spans, key=lambda span: span.start):
        if joined and span.start <= joined[-1].stop:
            joined[-1] = range(joined[-1].start, max(joined[-1].stop, span.stop))
        else:
            joined.append(span)
    return joined


def _spans(group: Group, start: int, sizes: Mapping[str, int]) -> dict[str, range]:
    spans = {group.name: range(start, start + sizes[group.name])}
    for member in group.members:
        spans |= _spans(member, start, sizes) if isinstance(member, Group) else {}
        start += sizes[member.name] if isinstance(member, Group) else 1
    return spans
