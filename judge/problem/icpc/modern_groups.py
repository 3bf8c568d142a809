"""The 2025-09 format's groups: sample, secret, and those of its folders that have settings."""

import math
from collections.abc import Iterator
from typing import Any

from judge.core.findings import BrokenProblem, Finding
from judge.core.problem import FULL_SCORE, CheckerScore, Grading, Group, ScoreRule, Test
from judge.problem.icpc.cases import Lineage, TestMaker, cases_in
from judge.problem.icpc.data import Folder
from judge.problem.icpc.schema import words

DRAFT_KEYS = (
    ("max_score", "score"),
    ("score_aggregation", "aggregation"),
    ("require_pass", "require-pass"),
)


class ModernGroups:
    def __init__(self, maker: TestMaker, is_scoring: bool) -> None:
        self._maker = maker
        self._is_scoring = is_scoring
        self._made: set[str] = set()

    def root(self, data: Folder) -> Group:
        members = tuple(self._group([data, it]) for it in data.members if isinstance(it, Folder))
        if not self._is_scoring:
            return Group("", FULL_SCORE, members)
        points = sum(group.points for group in members)
        return Group("", points, members, grading=Grading(ScoreRule.SUM, goes_on=True))

    def _group(self, lineage: Lineage) -> Group:
        folder = lineage[-1]
        if not self._is_scoring or folder.name == "sample":
            grading, points = Grading(counts=not self._is_scoring), 0.0
        else:
            grading, points = self._scoring_of(folder)
        subgroups = _subgroups(folder)
        members: tuple[Test | Group, ...]
        if subgroups and len(subgroups) == len(folder.members):
            members = tuple(self._group([*lineage, subgroup]) for subgroup in subgroups)
        elif subgroups and self._is_scoring:
            raise _fault(folder, "mixes test groups with other tests. Put every test in a group.")
        else:
            members = tuple(self._tests(lineage, grading, points))
        self._made.add(folder.name)
        return Group(folder.name, points if math.isfinite(points) else 0, members, "", grading)

    def _tests(self, lineage: Lineage, grading: Grading, points: float) -> Iterator[Test]:
        cases = list(cases_in(lineage))  # folders inside a group only keep its files tidy
        ceiling = points / len(cases) if cases and grading.score is ScoreRule.SUM else points
        checker_score = CheckerScore.OPTIONAL if math.isfinite(points) else CheckerScore.REQUIRED
        if grading.score is ScoreRule.ALL_OR_NOTHING:
            checker_score = CheckerScore.FORBIDDEN if grading.counts else CheckerScore.IGNORED
        for case, its_lineage in cases:
            yield self._maker.test(case, its_lineage, lineage[-1].name, (ceiling, 0), checker_score)

    def _scoring_of(self, folder: Folder) -> tuple[Grading, float]:
        is_top = folder.name == "secret"
        stated = _setting(folder, "max_score") or ("100" if is_top else "unbounded")
        rule = _setting(folder, "score_aggregation") or ("sum" if is_top else "pass-fail")
        if rule not in ("pass-fail", "sum", "min"):
            raise _fault(folder, f"score_aggregation is '{rule}'. Use pass-fail, sum or min.")
        if stated != "unbounded" and not str(stated).replace(".", "", 1).isdecimal():
            raise _fault(folder, f"max_score is '{stated}'. It must be a number, or unbounded.")
        points = math.inf if stated == "unbounded" else float(stated)
        if rule == "pass-fail" and points == math.inf:
            raise _fault(folder, "is a pass-fail group with no max_score. Add one.")
        requires = words(_setting(folder, "require_pass"))
        for name in requires:
            if name not in self._made:
                raise _fault(folder, f"requires '{name}', which is no earlier group. Mend it.")
        # A failed test scores 0, which settles a minimum. A failed group may still score.
        goes_on = rule == "sum" or (rule == "min" and bool(_subgroups(folder)))
        return Grading(
            ScoreRule(rule), goes_on=goes_on, requires=requires, bounds=(0, points)
        ), points


def _subgroups(folder: Folder) -> list[Folder]:
    if folder.name != "secret":
        return []
    return [it for it in folder.members if isinstance(it, Folder) and it.own]


def _setting(folder: Folder, key: str) -> Any:
    if not folder.own:
        return None
    return getattr(folder.own, key) or (folder.own.scoring or {}).get(dict(DRAFT_KEYS)[key])


def _fault(folder: Folder, message: str) -> BrokenProblem:
    return BrokenProblem(Finding(folder.file, None, message))
