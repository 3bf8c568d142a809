"""A feedback page for each student, and an overview for the instructor."""

import functools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from judge.classroom.grading.marks import Mark, OpenMatters, Status, rows_of
from judge.classroom.grading.plan import Plan, SetProblem
from judge.classroom.grading.store import Store
from judge.classroom.intake.spelling import fold
from judge.classroom.reports.gradebook import number
from judge.core.hashing import cache_key
from judge.core.report import Report, TestResult
from judge.core.verdict import Verdict
from judge.site.publish import File
from judge.site.theme import Theme

BANDS = 10
MOST_COMMON = 5


class Line(NamedTuple):
    """A student in the overview."""

    student: str
    page: str
    cells: Sequence[tuple[str, str]]  # each problem's score, and its status or verdict
    total: str


class Tally:
    """How the class did on one problem."""

    def __init__(self, chosen: SetProblem) -> None:
        self.problem = chosen.problem
        self.scores: Counter[float] = Counter()
        self.statuses: Counter[str] = Counter()
        self.failing_tests: Counter[str] = Counter()
        self.mistakes: Counter[str] = Counter()

    def add(self, mark: Mark) -> None:
        self.statuses[mark.status] += 1
        if mark.status is Status.GRADED and mark.report:
            self.scores[mark.report.score] += 1
            self.failing_tests.update(it.name for it in mark.report.tests if it.verdict != "AC")
            self.mistakes.update(filter(None, [mark.report.hint]))

    @property
    def mean(self) -> float:
        return sum(score * count for score, count in self.scores.items()) / self.scores.total()

    def bars(self) -> list[tuple[str, int]]:
        """Groups allow only a few scores, as a rule, and then each has its own bar."""
        top = self.problem.root.points or max(self.scores)
        if len(self.scores) <= BANDS or top <= 0:
            scores = sorted({0, top, *self.scores})
            return [(f"{score:.4g}", self.scores[score]) for score in scores]
        bands: Counter[int] = Counter()
        for score, count in self.scores.items():
            bands[min(BANDS, max(0, int(BANDS * score / top)))] += count
        labels = [f"{top * band / BANDS:.3g}+" for band in range(BANDS)]
        return list(
            zip([*labels, f"{top:.4g}"], (bands[it] for it in range(BANDS + 1)), strict=True)
        )


def page_files(
    plan: Plan, store: Store, matters: OpenMatters, theme: Theme, reveals: bool
) -> Iterator[File]:
    assets = theme.assets()
    styles = "\n".join(assets[name].read_text("utf-8-sig") for name in ("style.css", "extra.css"))
    full_marks = sum(it.problem.root.points * it.weight for it in plan.problems.values())
    shared = {"title": plan.title, "styles": Markup(styles), "full_marks": number(full_marks)}
    tallies = {name: Tally(chosen) for name, chosen in plan.problems.items()}
    samples = {
        name: {test.name for test in it.problem.tests if test.is_sample}
        for name, it in plan.problems.items()
    }
    lines: list[Line] = []
    taken: set[str] = set()
    for student, marks, total in rows_of(plan, store):
        answers = []
        for name, mark in marks.items():
            tallies[name].add(mark)
            report = mark.report if mark.status is Status.GRADED else None
            if report and not reveals:
                report = without_secrets(report, samples[name])
            answers.append(
                (plan.problems[name], mark._replace(report=report, reason="", doubts=()))
            )
        page = f"feedback/{_file_stem(student.label, taken)}.html"
        values = {"student": student.label, "answers": answers, "total": number(total)}
        yield page, [theme.render("feedback.html", **shared, **values).encode(errors="replace")]
        cells = [
            _cell(mark.score, mark.report.verdict if mark.report else mark.status)
            for _, mark in answers
        ]
        lines.append(Line(student.label, page, cells, number(total)))
    overview = theme.pieces(
        "overview.html",
        **shared,
        plan={"queries": matters.queries, "not_on_roster": plan.hand_ins.not_on_roster},
        tallies=tallies,
        lines=lines,
        most=MOST_COMMON,
        errors=matters.errors,
    )
    yield "overview.html", (piece.encode(errors="replace") for piece in overview)


@functools.lru_cache(1000)  # a class repeats the same few
def _cell(score: float | None, state: str) -> tuple[str, str]:
    return number(score), state


def without_secrets(report: Report, samples: set[str]) -> Report:
    """A program can spell a hidden input in its output, its errors, its time or its memory."""
    tests = [
        test if test.name in samples else TestResult(test.name, test.group, test.verdict, 0, 0)
        for test in report.tests
    ]
    message = report.message if report.verdict is Verdict.CE else ""
    return replace(report, tests=tuple(tests), message=message, growth=())


def _file_stem(student: str, taken: set[str]) -> str:
    """Safe on any system, and unlike every other even where letter case does not count."""
    stem = re.sub(r"[\x00-\x2c./:-@\[-^`{-\xa0]+", "_", student).strip("_-")[:50]
    if not stem or fold(stem) in taken or re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d", stem):
        stem = f"{stem}_{cache_key(student)[:8]}"
    taken.add(fold(stem))
    return stem
