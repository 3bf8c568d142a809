"""The legacy format's groups: every folder is one, graded by the default grader."""

import math
import statistics
from typing import Any

from judge.core.findings import BrokenProblem, Finding
from judge.core.problem import (
    FULL_SCORE,
    CheckerScore,
    Grading,
    Group,
    ScoreRule,
    Test,
    VerdictRule,
)
from judge.problem.icpc.cases import Lineage, TestMaker, nearest
from judge.problem.icpc.data import Folder
from judge.problem.icpc.schema import ProblemGrading, words

GOES_ON = (("break", False), ("first_error", False), ("continue", True), ("grade", True))


class LegacyGroups:
    def __init__(
        self, maker: TestMaker, scoring: ProblemGrading | None, checker_scores: bool
    ) -> None:
        """`scoring` is None for a pass-fail problem."""
        self._maker = maker
        self._scoring = scoring
        self._checker_score = CheckerScore.REQUIRED if checker_scores else CheckerScore.FORBIDDEN

    def group(self, lineage: Lineage) -> Group:
        folder = lineage[-1]
        accept, reject = (self._setting(lineage, key) for key in ("accept_score", "reject_score"))
        scores = 1 if accept is None else accept, reject or 0
        members = tuple(
            self.group([*lineage, member])
            if isinstance(member, Folder)
            else self._maker.test(member, lineage, folder.name, scores, self._checker_score)
            for member in folder.members
        )
        grading = self._grading(lineage)
        if not self._scoring:
            return Group(folder.name, 0 if folder.name else FULL_SCORE, members, grading=grading)
        return Group(folder.name, self._full_marks(folder, members, grading), members, "", grading)

    def _grading(self, lineage: Lineage) -> Grading:
        def fault(message: str) -> BrokenProblem:
            return BrokenProblem(Finding(lineage[-1].file, None, message))

        if nearest(lineage, "grading") not in (None, "default"):
            raise fault("uses a custom grader, which the judge does not support.")
        on_reject = self._setting(lineage, "on_reject") or "break"
        if on_reject not in dict(GOES_ON):
            raise fault(f"on_reject is '{on_reject}'. It must be break or continue.")
        try:
            low, high = map(float, words(self._setting(lineage, "range") or "-inf inf"))
        except ValueError:
            raise fault("range must be two numbers, as in 0 100. Mend it.") from None
        flags = [it.replace("no_errors", "worst_error") for it in _flags(lineage)]
        verdicts = [VerdictRule(flag) for flag in flags if flag in tuple(VerdictRule)]
        rules = [ScoreRule(flag) for flag in flags if flag in ("sum", "avg", "min", "max")]
        return Grading(
            score=[ScoreRule.SUM, *rules][-1] if self._scoring else ScoreRule.ALL_OR_NOTHING,
            verdict=[VerdictRule.WORST_ERROR, *verdicts][-1],
            accepts_any="accept_if_any_accepted" in flags,
            goes_on=dict(GOES_ON)[on_reject],
            counts=lineage[-1].name != "sample" or "ignore_sample" not in _flags(lineage[:1]),
            bounds=(low, high) if self._scoring else (-math.inf, math.inf),
        )

    def _full_marks(
        self, folder: Folder, members: tuple[Test | Group, ...], grading: Grading
    ) -> float:
        assert self._scoring
        low, high = grading.bounds
        stated = low if self._scoring.objective == "min" else high
        if not grading.counts:
            return 0
        # A subgroup may only have inherited its range, so its tests say more.
        is_open = self._checker_score is CheckerScore.REQUIRED
        if is_open or (not folder.name and math.isfinite(stated)):
            return stated if math.isfinite(stated) else 0
        best = [
            member.settings.accept_score if isinstance(member, Test) else member.points
            for member in members
            if isinstance(member, Test) or member.grading.counts
        ]
        combine: Any = {"sum": sum, "avg": statistics.fmean, "min": min, "max": max}[grading.score]
        return float(combine(best)) if best else 0

    def _setting(self, lineage: Lineage, key: str) -> Any:
        overriding = getattr(self._scoring, key, None)
        return nearest(lineage, key) if overriding is None else overriding


def _flags(lineage: Lineage) -> tuple[str, ...]:
    return words(nearest(lineage, "grader_flags"))
