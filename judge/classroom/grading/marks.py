"""Turns results into marks, and holds back those that a doubt could change."""

import math
from collections import defaultdict
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from judge.classroom.grading.plan import Plan, PlannedJob
from judge.classroom.grading.store import Store
from judge.classroom.intake.answers import Answer, Doubt, Holds
from judge.classroom.intake.hand_ins import Student
from judge.core.report import Report
from judge.core.verdict import Verdict


class Status(StrEnum):
    GRADED = "graded"
    MISSING = "missing"
    UNRESOLVED = "unresolved"  # the instructor must look at a file
    ERROR = "error"  # of the problem or the judge


class Mark(NamedTuple):
    status: Status
    score: float | None  # None is not yet known, which is not 0
    entry: Answer = Answer()
    reason: str = ""
    report: Report | None = None
    doubts: tuple[Doubt, ...] = ()  # that hold it


class Row(NamedTuple):
    student: Student
    marks: dict[str, Mark]
    total: float | None


class Query(NamedTuple):
    """A doubt, with the marks that it turned out to hold."""

    student: str
    path: str
    reason: str
    holds_up_a_grade: bool
    held_problems: list[str]
    held_students: list[str]


class OpenMatters(NamedTuple):
    queries: list[Query]  # those that hold a mark come first
    errors: dict[tuple[str, str], list[str]]  # students, by problem and judge error
    held_up: set[str]  # the students with no total


def row_of(student: Student, plan: Plan, store: Store) -> Row:
    """Callers take one at a time, as the reports of a large class would fill the memory."""
    marks = {name: _mark(student, name, plan, store) for name in plan.problems}
    known = [
        it.score * plan.problems[name].weight for name, it in marks.items() if it.score is not None
    ]
    return Row(student, marks, round(math.fsum(known), 6) if len(known) == len(marks) else None)


def rows_of(plan: Plan, store: Store) -> Iterator[Row]:
    return (row_of(student, plan, store) for student in plan.hand_ins.students)


def open_matters(plan: Plan, store: Store) -> OpenMatters:
    matters = OpenMatters([], {}, set())
    problems: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    students: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for student, marks, total in rows_of(plan, store):
        if total is None:
            matters.held_up.add(student.label)
        for name, mark in marks.items():
            if mark.status is Status.ERROR:
                matters.errors.setdefault((name, mark.reason), []).append(student.label)
            for doubt in mark.doubts:
                problems[doubt.path, doubt.reason].add(name)
                students[doubt.path, doubt.reason].add(student.label)
    # A group's files come up once for each member.
    listed: dict[tuple[str, str], str] = {}
    for label, doubts in plan.hand_ins.doubts.items():
        for doubt in doubts:
            if doubt.is_about_a_file or (doubt.path, doubt.reason) in problems:
                listed.setdefault((doubt.path, doubt.reason), label)
    for key, label in listed.items():
        held = sorted(problems[key]), sorted(students[key])
        matters.queries.append(Query(label, *key, bool(problems[key]), *held))
    matters.queries.sort(key=lambda it: not it.holds_up_a_grade)
    return matters


def _mark(student: Student, name: str, plan: Plan, store: Store) -> Mark:
    mark, least_doubt = Mark(Status.MISSING, 0), Holds.IF_MISSING
    if answer := student.answers.get(name):
        chosen = plan.problems[name]
        result = store.result(PlannedJob(chosen, answer).key)
        if result.fault or not (report := result.report):
            fault = result.fault.replace(str(chosen.problem.folder), str(chosen.original))
            return Mark(Status.ERROR, None, answer, fault, result.report)
        mark = Mark(Status.GRADED, report.score, answer, "", report)
        is_full = report.verdict is Verdict.AC and report.score >= report.max_score
        least_doubt = Holds.ALWAYS if is_full else Holds.IF_NOT_FULL
    if doubts := tuple(it for it in student.doubts if it.holds.get(name, 0) >= least_doubt):
        reason = f"{doubts[0].path}: {doubts[0].reason}"
        return Mark(Status.UNRESOLVED, None, mark.entry, reason, doubts=doubts)
    return mark
