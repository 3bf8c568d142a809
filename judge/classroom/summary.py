"""What `judge grade` prints."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.classroom.grade import Summary
from judge.terminal.failure import clipped, joined
from judge.terminal.text import bold, counted, dim, one_line, status, wrapped

MOST_LISTED = 20


def summary_as_text(summary: Summary, out: Path) -> str:
    plan = summary.plan
    held_up = {name for name, it in plan.students.items() if any(e.doubt for e in it.values())}
    held_up.update(student for students in summary.errors.values() for student in students)
    outcome = (
        f"{len(plan.students) - len(held_up)} of {counted(len(plan.students), 'student')} graded"
    )
    work = f"{counted(summary.judged, 'file')} judged"
    work += f", {summary.kept} unchanged" if summary.kept else ""
    ending = [
        f"{status(outcome, not summary.exit_status)} {dim(f'({work})')}",
        one_line(f"Wrote {out / 'grades.csv'}. Open {out / 'overview.html'}"),
    ]
    return joined(
        [
            _names("Handed in nothing", plan.absent),
            _names("Not on the roster", plan.not_on_roster),
            list(_queries(summary)),
            *map(list, map(_error, list(summary.errors.items())[:MOST_LISTED])),
            ending,
        ]
    )


def _names(title: str, names: Sequence[str]) -> list[str]:
    more = f"; and {len(names) - MOST_LISTED} more" if len(names) > MOST_LISTED else ""
    listed = wrapped(one_line("; ".join(names[:MOST_LISTED]) + more), "  ")
    return [bold(title), *listed] if names else []


def _queries(summary: Summary) -> Iterator[str]:
    queries = sorted(summary.plan.queries, key=lambda query: not query.holds_up_a_grade)
    if queries:
        yield bold("Files to look at")
    for query in queries[:MOST_LISTED]:
        yield f"  {one_line(query.path)}{'' if query.holds_up_a_grade else dim(' (not needed)')}"
        yield from wrapped(one_line(query.reason), "    ")
    if len(queries) > MOST_LISTED:
        yield f"  The overview has {len(queries) - MOST_LISTED} more."


def _error(item: tuple[tuple[str, str], list[str]]) -> Iterator[str]:
    (problem, message), students = item
    yield from _names(one_line(f"JE on {problem}, not graded"), students)
    yield from clipped(message)
