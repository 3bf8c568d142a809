"""Who is in the class, and what is to be done about each student and problem."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.classroom.enrolment import enrol, recogniser
from judge.classroom.intake import Intake, Unmatched, sort_hand_ins
from judge.classroom.jobs import Job
from judge.classroom.naming import Student
from judge.classroom.pile import Pile
from judge.classroom.problem_names import ARCHIVES
from judge.classroom.roster import RosterEntry
from judge.classroom.store import Store
from judge.core.hashing import cache_key
from judge.core.problem import Problem
from judge.core.source import file_name_for
from judge.errors import UsageError

UNDECIDED = "Nothing chooses between these files. Move away all but one."
STRANGER = (
    "This name is not on the roster, so the work may be an absent student's. "
    "Rename it as the roster has it, or add it to the roster."
)
HEADERS = (".h", ".hpp")
IMPORT = r"""(?m)(?:^[ \t]*(?:import |from |mod |#[ \t]*include *")|\brequire\(["']\.)([^#\n]*)"""


class SetProblem(NamedTuple):
    problem: Problem
    path: Path
    digest: str
    seconds: float
    weight: float


class Entry(NamedTuple):
    """One student's answer to one problem. With no source and no doubt, nothing was handed in."""

    file: str = ""
    is_late: bool = False
    source_digest: str = ""
    doubt: str = ""  # why it cannot be graded yet


class Query(NamedTuple):
    """A file that the instructor should look at."""

    student: str
    path: str
    reason: str
    holds_up_a_grade: bool


class Plan(NamedTuple):
    title: str
    problems: dict[str, SetProblem]
    students: dict[str, dict[str, Entry]]
    queries: list[Query]
    absent: list[str]
    not_on_roster: list[str]
    superseded: list[str]

    def answers(self) -> Iterator[tuple[str, Entry]]:
        """Those to be judged, with their problems' ids. One problem's are together."""
        for name in self.problems:
            yield from ((name, it[name]) for it in self.students.values() if it[name].source_digest)

    def job_key(self, name: str, entry: Entry) -> str:
        chosen, file = self.problems[name], _neutral_name(name, entry.file)
        return cache_key(chosen.digest, chosen.seconds, file, entry.source_digest)

    def job(self, name: str, entry: Entry, store: Store) -> Job:
        chosen, file = self.problems[name], _neutral_name(name, entry.file)
        source = store.source(entry.source_digest)
        return Job(self.job_key(name, entry), name, chosen.digest, file, source, chosen.seconds)


def make_plan(
    title: str,
    problems: dict[str, SetProblem],
    pile: Pile,
    suffixes: Sequence[str],
    roster: Sequence[RosterEntry],
) -> Plan:
    titles = {name: it.problem.definition.title for name, it in problems.items()}
    intake = sort_hand_ins(pile.files, titles, suffixes, recogniser(roster))
    if not intake.students:
        raise UsageError(
            "No student's files were found. Lay them out as STUDENT/PROBLEM.py, "
            "or name a Canvas or Moodle download."
        )
    labels, absent, not_on_roster = enrol(intake.students, roster)
    strays: dict[Student | None, list[Unmatched]] = defaultdict(list)
    for stray in intake.unmatched:
        strays[stray.student].append(
            stray._replace(reason=pile.faults.get(stray.path, stray.reason))
        )
    may_be_work = (*suffixes, *(f".{it}" for it in ARCHIVES))
    queries = [
        Query("", it.path, it.reason, it.path.lower().endswith(may_be_work)) for it in strays[None]
    ]
    has_ownerless = any(query.holds_up_a_grade for query in queries)
    queries += [Query(label, label, STRANGER, True) for label in not_on_roster if absent]
    students = {
        label: dict.fromkeys(problems, _gap(has_ownerless or bool(not_on_roster)))
        for label in absent
    }
    for student in intake.students:
        gap = _gap(has_ownerless or bool(strays[student]))
        entries = {name: _entry((student, name), intake, pile) or gap for name in problems}
        students[label := labels[student]] = entries
        queries += [
            Query(label, it.file, it.doubt, True) for it in entries.values() if it.file and it.doubt
        ]
        queries += _weigh_strays(label, strays[student], entries, pile)
    in_order = {label: students[label] for label in sorted(students, key=str.casefold)}
    return Plan(title, problems, in_order, queries, absent, not_on_roster, intake.superseded)


def _gap(may_be_filled: bool) -> Entry:
    return Entry(doubt="A file that was not matched may be the answer." * may_be_filled)


def _entry(place: tuple[Student, str], intake: Intake, pile: Pile) -> Entry | None:
    if rivals := intake.undecided.get(place):
        return Entry(", ".join(rivals), doubt=UNDECIDED)
    if not (hand_in := intake.chosen.get(place)):
        return None
    if fault := pile.faults.get(hand_in.path):
        return Entry(*hand_in, doubt=fault)
    return Entry(*hand_in, pile.files[hand_in.path])


def _weigh_strays(
    student: str, strays: list[Unmatched], entries: dict[str, Entry], pile: Pile
) -> list[Query]:
    """Also puts in doubt the entries that these unmatched files may be meant to change."""
    if not strays:
        return []
    chosen = {name: it.file for name, it in entries.items() if it.source_digest}
    used = {name: _names_used(file, pile.source(file)) for name, file in chosen.items()}
    has_gap, queries = any(not entry.file for entry in entries.values()), []
    for path, _, reason, file, may_replace in strays:
        stem, suffix = os.path.splitext(file)
        users = [name for name, it in chosen.items() if suffix in HEADERS or it.endswith(suffix)]
        if doubted := [name for name in users if suffix and stem in used[name]]:
            reason = f"The answer to {doubted[0]} uses it, but an answer is one file. Merge them."
        elif doubted := [name for name in may_replace if name in chosen]:
            reason = f"It may be a newer answer to {', '.join(doubted)}. {reason} Or remove it."
        for name in doubted:
            entries[name] = entries[name]._replace(source_digest="", doubt=reason)
        queries.append(Query(student, path, reason, has_gap or bool(doubted)))
    return queries


def _names_used(file: str, source: bytes) -> set[str]:
    """Any that might be another file's. Java needs no import for a class beside it."""
    text = source.decode(errors="replace")
    if not file.lower().endswith(".java"):
        text = " ".join(re.findall(IMPORT, text))
    return set(re.findall(r"\w+", text))


def _neutral_name(problem_id: str, path: str) -> str:
    """A download's names hold the student's, which must not show on another's page."""
    return file_name_for(problem_id, os.path.splitext(path)[1])
