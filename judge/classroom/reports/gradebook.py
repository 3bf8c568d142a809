"""The grades: each student's marks, as a spreadsheet and as JSON."""

import codecs
import csv
import functools
import io
import json
import operator
from collections.abc import Iterator

from judge.classroom.grading.marks import Mark, OpenMatters, row_of, rows_of
from judge.classroom.grading.plan import Plan
from judge.classroom.grading.store import Store
from judge.classroom.intake.hand_ins import Student
from judge.core.report_json import SCHEMA, report_fields

FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def as_csv(plan: Plan, store: Store) -> Iterator[bytes]:
    yield codecs.BOM_UTF8  # without it, Excel misreads names that are not ASCII
    yield _csv_line(["student", *map(_as_text, plan.problems), "total"])
    for student, marks, total in rows_of(plan, store):
        scores = [*(mark.score for mark in marks.values()), total]
        yield _csv_line([_as_text(student.label), *map(number, scores)])


def number(score: float | None) -> str:
    return "" if score is None else f"{score:z.6f}".rstrip("0").rstrip(".")


def _as_text(cell: str) -> str:
    """No spreadsheet may see a formula, even one that splits lines at semicolons."""
    parts = " ".join(cell.split()).split(";")
    return ";".join(f"'{it}" if it.lstrip(' "').startswith(FORMULA_STARTS) else it for it in parts)


def _csv_line(cells: list[str]) -> bytes:
    csv.writer(line := io.StringIO()).writerow(cells)
    return line.getvalue().encode()


def as_json(plan: Plan, store: Store, matters: OpenMatters) -> Iterator[bytes]:
    def student_fields(student: Student) -> dict[str, object]:
        row = row_of(student, plan, store)
        problems = {name: _mark_fields(mark) for name, mark in row.marks.items()}
        return {"student": student.label, "total": row.total, "problems": problems}

    hand_ins = plan.hand_ins
    fields = {
        "schema": SCHEMA,
        "title": plan.title,
        "problems": [
            {"id": name, "max_score": it.problem.root.points, "weight": it.weight}
            for name, it in plan.problems.items()
        ],
        "to_check": [query._asdict() for query in matters.queries],
        "absent": hand_ins.absent,
        "not_on_roster": hand_ins.not_on_roster,
        "superseded": hand_ins.superseded,
        # The encoder calls each as it gets there, so one student's reports are in memory at a time.
        "students": [functools.partial(student_fields, it) for it in hand_ins.students],
    }
    yield from map(str.encode, json.JSONEncoder(default=operator.call).iterencode(fields))
    yield b"\n"


def _mark_fields(mark: Mark) -> dict[str, object]:
    return {
        "status": mark.status,
        "score": mark.score,
        "file": mark.entry.file or None,
        "late": mark.entry.is_late,
        "reason": mark.reason or None,
        "report": report_fields(mark.report) if mark.report else None,
    }
