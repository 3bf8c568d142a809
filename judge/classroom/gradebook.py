"""The grades: each student's marks, as a spreadsheet and as JSON."""

import codecs
import csv
import io
import json
import math
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

import msgspec

from judge.classroom.plan import Entry, Plan
from judge.classroom.store import Store
from judge.core.report import Report
from judge.core.report_json import SCHEMA, report_fields

FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


class Status(StrEnum):
    GRADED = "graded"
    MISSING = "missing"
    UNRESOLVED = "unresolved"  # the instructor must look at a file
    ERROR = "error"  # of the problem or the judge


class Mark(NamedTuple):
    status: Status
    score: float | None  # None is not yet known, which is not 0
    entry: Entry
    reason: str = ""
    report: Report | None = None


class Row(NamedTuple):
    student: str
    marks: dict[str, Mark]
    total: float | None


def rows_of(plan: Plan, store: Store) -> Iterator[Row]:
    """One at a time, as the reports of a large class would fill the memory."""
    for student, entries in plan.students.items():
        marks = {name: _mark(plan, name, entry, store) for name, entry in entries.items()}
        known = [
            it.score * plan.problems[name].weight
            for name, it in marks.items()
            if it.score is not None
        ]
        yield Row(student, marks, round(math.fsum(known), 6) if len(known) == len(marks) else None)


def _mark(plan: Plan, name: str, entry: Entry, store: Store) -> Mark:
    if entry.doubt:
        return Mark(Status.UNRESOLVED, None, entry, entry.doubt)
    if not entry.source_digest:
        return Mark(Status.MISSING, 0, entry)
    result = store.result(plan.job_key(name, entry))
    if result.fault or not result.report:
        return Mark(Status.ERROR, None, entry, result.fault, result.report)
    return Mark(Status.GRADED, result.report.score, entry, "", result.report)


def as_csv(plan: Plan, store: Store) -> Iterator[bytes]:
    yield codecs.BOM_UTF8  # without it, Excel misreads names that are not ASCII
    yield _csv_line(["student", *map(_as_text, plan.problems), "total"])
    for student, marks, total in rows_of(plan, store):
        scores = [*(mark.score for mark in marks.values()), total]
        yield _csv_line([_as_text(student), *map(number, scores)])


def number(score: float | None) -> str:
    return "" if score is None else f"{score:z.6f}".rstrip("0").rstrip(".")


def _as_text(cell: str) -> str:
    """No spreadsheet may see a formula, even one that splits lines at semicolons."""
    parts = " ".join(cell.split()).split(";")
    return ";".join(f"'{it}" if it.lstrip(' "').startswith(FORMULA_STARTS) else it for it in parts)


def _csv_line(cells: list[str]) -> bytes:
    csv.writer(line := io.StringIO()).writerow(cells)
    return line.getvalue().encode()


def as_json(plan: Plan, store: Store) -> Iterator[bytes]:
    head = {
        "schema": SCHEMA,
        "title": plan.title,
        "problems": [
            {"id": name, "max_score": it.problem.root.points, "weight": it.weight}
            for name, it in plan.problems.items()
        ],
        "to_check": [query._asdict() for query in plan.queries],
        "absent": plan.absent,
        "not_on_roster": plan.not_on_roster,
        "superseded": plan.superseded,
    }
    yield f'{json.dumps(head)[:-1]}, "students": ['.encode()
    for place, (student, marks, total) in enumerate(rows_of(plan, store)):
        fields = {"student": student, "total": total, "problems": dict(map(_fields, marks.items()))}
        yield b",\n"[not place :] + msgspec.json.encode(fields)
    yield b"\n]}\n"


def _fields(item: tuple[str, Mark]) -> tuple[str, dict[str, object]]:
    name, mark = item
    return name, {
        "status": mark.status,
        "score": mark.score,
        "file": mark.entry.file or None,
        "late": mark.entry.is_late,
        "reason": mark.reason or None,
        "report": report_fields(mark.report) if mark.report else None,
    }
