"""What `judge grade` prints."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.classroom.grading.marks import OpenMatters, Query
from judge.classroom.intake.hand_ins import HandIns
from judge.terminal.failure import clipped, joined
from judge.terminal.text import bold, counted, dim, one_line, status, wrapped

MOST_LISTED = 20
HOW_TO_REMOVE = (
    "To change a file inside a zip, first replace the zip with a folder of the same name. "
    "In place of removing a file, you can add --ignore with its path or its name."
)


class Summary(NamedTuple):
    hand_ins: HandIns
    matters: OpenMatters
    judged: int
    kept: int  # from an earlier run

    @property
    def exit_status(self) -> int:
        if self.matters.errors:
            return 3
        return 1 if self.matters.held_up else 0


def summary_as_text(summary: Summary, out: Path) -> str:
    hand_ins, matters = summary.hand_ins, summary.matters
    students = len(hand_ins.students)
    outcome = f"{students - len(matters.held_up)} of {counted(students, 'student')} graded"
    work = f"{counted(summary.judged, 'file')} judged"
    work += f", {summary.kept} unchanged" if summary.kept else ""
    ending = [
        f"{status(outcome, not summary.exit_status)} {dim(f'({work})')}",
        one_line(f"Wrote {out / 'grades.csv'}. Open {out / 'overview.html'}"),
    ]
    return joined(
        [
            _names("Handed in nothing", hand_ins.absent),
            _names("Not on the roster", hand_ins.not_on_roster),
            list(_queries(matters.queries)),
            *map(list, map(_error, list(matters.errors.items())[:MOST_LISTED])),
            ending,
        ]
    )


def _names(title: str, names: Sequence[str]) -> list[str]:
    more = f"; and {len(names) - MOST_LISTED} more" if len(names) > MOST_LISTED else ""
    listed = wrapped(one_line("; ".join(names[:MOST_LISTED]) + more), "  ")
    return [bold(title), *listed] if names else []


def _queries(queries: Sequence[Query]) -> Iterator[str]:
    if queries:
        yield bold("Files to look at")
    for query in queries[:MOST_LISTED]:
        yield f"  {one_line(query.path)} {dim(one_line(f'({_held_by(query)})'))}"
        yield from wrapped(one_line(query.reason), "    ")
    if len(queries) > MOST_LISTED:
        yield f"  The overview has {len(queries) - MOST_LISTED} more."
    if any(it.holds_up_a_grade and "remove" in it.reason.lower() for it in queries):
        yield from map(dim, wrapped(HOW_TO_REMOVE, "  "))


def _held_by(query: Query) -> str:
    if not query.holds_up_a_grade:
        return "holds no mark"
    students = query.held_students
    whose = students[0] if len(students) == 1 else counted(len(students), "student")
    return f"holds {', '.join(query.held_problems)} for {whose}"


def _error(item: tuple[tuple[str, str], list[str]]) -> Iterator[str]:
    (problem, message), students = item
    yield from _names(one_line(f"JE on {problem}, not graded"), students)
    yield from clipped(message)
