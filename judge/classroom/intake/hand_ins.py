"""A download and a roster -> the students, their answers, and all that is left to look at."""

import fnmatch
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from judge.classroom.intake.answers import Answer, Doubt, Holds, sort_files
from judge.classroom.intake.course_systems import Origin, Sender
from judge.classroom.intake.download import Download
from judge.classroom.intake.file_kinds import tool_folder_depths
from judge.classroom.intake.layout import find_origins
from judge.classroom.intake.matching import match
from judge.classroom.intake.open_claims import OpenClaim, open_claims
from judge.classroom.intake.problem_names import ProblemNames
from judge.classroom.intake.roster import Roster, RosterRow, is_test_student, refuse_lost_heading
from judge.classroom.intake.roster_index import RosterIndex
from judge.classroom.intake.sent_files import SentFile
from judge.core.source import Source
from judge.errors import UsageError

MOST_SHOWN = 5
MOST_UNCLAIMED = 500  # since each is weighed against every student
NO_SENDER = (
    "It is in no student's folder and has no Canvas or Moodle name. Move it, unpacked if need be, "
    "into a folder named after its student, or remove it. For many such files, state a --layout."
)


class Student(NamedTuple):
    label: str  # unique in the class
    row: RosterRow | None
    senders: list[Sender]  # which hold the course system's numbers
    answers: dict[str, Answer]  # by problem id
    doubts: list[Doubt]  # that may bear on this student's marks


class HandIns(NamedTuple):
    roster: Roster
    students: list[Student]
    doubts: dict[str, list[Doubt]]  # by the student whose files they are about; "" for nobody's
    superseded: list[str]

    @property
    def absent(self) -> list[str]:
        return [it.label for it in self.students if not it.senders]

    @property
    def not_on_roster(self) -> list[str]:
        return [it.label for it in self.students if self.roster.rows and not it.row]


def take_in(
    download: Download,
    names: ProblemNames,
    roster: Roster,
    keep: Callable[[Source], str],
    layouts: Sequence[str] = (),
    ignored: Sequence[str] = (),
) -> HandIns:
    """`keep` stores a program and returns its digest. `ignored` are patterns for paths or names."""
    index = RosterIndex(roster)
    split = {path: tuple(path.split("/")) for path in download}
    depths = tool_folder_depths(split.values())
    # A tool's folder says nothing of the layout, but still shows that its student exists.
    stubs = {path: (*it[: depths[it]], "") if it in depths else it for path, it in split.items()}
    origins = find_origins(set(stubs.values()), names, layouts, index.meant_by)

    def sent_file(path: str) -> SentFile:
        parts, stub = split[path], stubs[path]
        origin = origins.get(stub) or Origin(Sender(""), stub)
        if parts in depths:
            origin = origin._replace(parts=(*origin.parts[:-1], *parts[depths[parts] :]))
        return SentFile(path, origin, parts in depths, names, download)

    paths_of: defaultdict[Sender | None, list[str]] = defaultdict(list)
    notes = _guessed_encodings(roster, download)
    for path in sorted(split):
        origin = origins.get(stubs[path])
        if origin and is_test_student(origin.sender, roster):
            notes += [Doubt(path, "It is the test student's.")] if split[path][-1] else []
            continue
        paths = paths_of[origin.sender if origin else None]
        if split[path][-1] and not _is_ignored(path, origin, ignored):
            paths.append(path)
    notes += filter(None, (_unclaimed(sent_file(it), names) for it in paths_of.pop(None, [])))
    if not paths_of:
        raise UsageError(
            "No student's files were found. Lay them out as STUDENT/PROBLEM.py, name a Canvas or "
            "Moodle download, or state their layout, as in --layout '{problem}/{student}.*'."
        )

    people = match([it for it in paths_of if it], index)
    if roster.rows and not people[0].senders:
        refuse_lost_heading(roster)
    unclaimed = [it for it in notes if it.holds]
    if len(unclaimed) + sum(not it.row for it in people if roster.rows) > MOST_UNCLAIMED:
        raise UsageError(
            f"Over {MOST_UNCLAIMED} names are not on the roster, or files in no student's folder. "
            "Check that the roster is this class's, and state the --layout."
        )
    hand_ins = HandIns(roster, [], {"": notes}, [])
    for label, row, senders in sorted(people, key=lambda it: (it.label.casefold(), it.label)):
        files = [sent_file(path) for sender in senders for path in paths_of[sender]]
        work = sort_files(files, names, keep)
        hand_ins.students.append(
            Student(label, row, senders, work.answers, work.doubts + unclaimed)
        )
        hand_ins.doubts[label] = work.doubts
        hand_ins.superseded.extend(work.superseded)
    holders = {sender: it for it in hand_ins.students for sender in it.senders}
    for claim in open_claims(people, index):
        _hold_for(claim, holders[claim.sender], hand_ins, names)
    return hand_ins._replace(superseded=sorted(set(hand_ins.superseded)))


def _hold_for(claim: OpenClaim, holder: Student, hand_ins: HandIns, names: ProblemNames) -> None:
    """Holds the marks that the work would change if it were somebody else's."""
    own_doubts = hand_ins.doubts[holder.label]
    at_stake = {*holder.answers, *(problem for it in own_doubts for problem in it.holds)}
    holds = dict.fromkeys(names.ids if claim.may_be_anyones else (), Holds.IF_MISSING)
    holds |= dict.fromkeys(at_stake, Holds.IF_NOT_FULL)
    own_doubts.append(
        doubt := Doubt(claim.sender.full_name, claim.reason, holds, is_about_a_file=False)
    )
    for student in hand_ins.students:
        is_idle = claim.may_be_anyones and student.row and not student.answers
        if student is not holder and (is_idle or student.label in claim.may_be):
            student.doubts.append(doubt)


def _is_ignored(path: str, origin: Origin | None, patterns: Sequence[str]) -> bool:
    own_name = origin.parts[-1] if origin else ""
    return any(
        it in (path, own_name)
        or fnmatch.fnmatchcase(own_name, it)
        or fnmatch.fnmatchcase(f"/{path}/", f"*/{it.strip('/')}/*")
        for it in patterns
    )


def _unclaimed(file: SentFile, names: ProblemNames) -> Doubt | None:
    if file.is_by_tool and not (file.is_source and file.problem):
        return None
    if not file.may_be_code:
        return Doubt(file.path, "It is not code.")
    return Doubt(file.path, NO_SENDER, dict.fromkeys(names.ids, Holds.IF_NOT_FULL))


def _guessed_encodings(roster: Roster, download: Download) -> list[Doubt]:
    guesses = {"The roster": roster.guessed_names, "The zip": download.guessed_names}
    return [
        Doubt(
            ", ".join(names[:MOST_SHOWN]),
            f"{what} is in an older encoding than UTF-8, which had to be guessed. If a name is "
            "garbled, state the encoding, as in --encoding cp1252, gbk or cp866.",
        )
        for what, names in guesses.items()
        if names
    ]
