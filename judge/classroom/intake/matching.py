"""Works out whose work each sender's is: a row's of the roster, a group's, or a stranger's."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from judge.classroom.intake.course_systems import Sender, System
from judge.classroom.intake.roster import RosterRow
from judge.classroom.intake.roster_index import RosterIndex
from judge.classroom.intake.spelling import fold, spellings

LEAST_AGREEMENT = 2  # senders whose name and number are one row's, to show whose numbers those are


class Person(NamedTuple):
    label: str  # unique in the class
    row: RosterRow | None
    senders: list[Sender]


def match(senders: Sequence[Sender], index: RosterIndex) -> list[Person]:
    """The roster's people in its order, then those who are not on it."""
    rows = index.roster.rows
    rows_of: dict[Sender, set[int]] = {}
    for system in System:  # one student may have both an upload and a folder
        rows_of |= _rows_of([it for it in senders if it.system is system], system, index)
    teams: list[list[Sender]] = [[] for _ in rows]
    for sender, numbers in rows_of.items():
        for number in numbers:
            teams[number].append(sender)
    strangers = _joined([it for it in senders if it not in rows_of])
    labels = _unique(
        [(row.label, row.full_name) for row in rows]
        + [(team[0].name, team[0].full_name) for team in strangers]
    )
    return list(map(Person, labels, [*rows, *(None for _ in strangers)], teams + strangers))


def _rows_of(senders: list[Sender], system: System, index: RosterIndex) -> dict[Sender, set[int]]:
    """A match is made only if it points one way from both sides."""
    rows = index.roster.rows
    by_name = {it: index.named(it.name) for it in senders}
    votes = Counter(
        bool(named & numbered)
        for it, named in by_name.items()
        if named and (numbered := index.numbered(it.id))
    )
    has_same_ids = (system is System.CANVAS and index.roster.system is system) or (
        votes[True] >= LEAST_AGREEMENT and not votes[False]
    )
    found: dict[Sender, set[int]] = {}
    guesses: dict[Sender, set[int]] = {}
    for sender in senders:
        group, by_id = index.in_group(sender.name), index.numbered(sender.id)
        if sender.full_name != sender.name and (stated := index.in_group(sender.full_name)):
            found[sender] = stated
        elif len(own := rows_confirmed_for(sender, index)) == 1:
            found[sender] = own
        elif group and by_name[sender] <= group:
            found[sender] = group
        elif has_same_ids and system is System.CANVAS and len(by_id) == 1:
            found[sender] = by_id
        elif not group:
            has_other_id = has_same_ids and sender.id
            guesses[sender] = {it for it in by_name[sender] if not (has_other_id and rows[it].ids)}
    taken = {row for it in found if not index.in_group(it.name) for row in found[it]}
    for is_exact in True, False:  # an exact name goes before one that is only spelt alike
        claims = {it: at for it, at in guesses.items() if bool(index.called(it.name)) is is_exact}
        claimants = Counter(row for wanted in claims.values() for row in wanted)
        for sender, wanted in claims.items():
            if len(wanted) == 1 and claimants[min(wanted)] == 1 and not wanted & taken:
                found[sender] = wanted
        taken.update(claimants)
    return found


def rows_confirmed_for(sender: Sender, index: RosterIndex) -> set[int]:
    """Those that have both its name and its number."""
    if sender.full_name == sender.name:
        return set()
    rows, alike = index.roster.rows, index.spelt_like(sender.name)
    # Moodle before 4.1 puts a group's name in front of each member's.
    agreeing = {
        it
        for it in index.numbered(sender.id)
        if it in alike or fold(sender.name).endswith(f"-{fold(rows[it].label)}")
    }
    # Our own gradebook writes "Ann (12)", and Moodle's worksheet "Participant 12" when blind.
    return agreeing or index.called(sender.full_name) | index.called(f"{sender.name} {sender.id}")


def _joined(strangers: list[Sender]) -> list[list[Sender]]:
    """A folder that was added to a download belongs with the one upload of its name."""
    teams = {it: [it] for it in strangers}
    uploads = defaultdict(set)
    for sender in strangers:
        for spelling in spellings(sender.name) if sender.system else ():
            uploads[spelling].add(sender)
    for sender in strangers:
        alike = set().union(*(uploads[it] for it in spellings(sender.name)))
        if not sender.system and len(alike) == 1:
            teams[min(alike)] += teams.pop(sender)
    return list(teams.values())


def _unique(short_and_long: list[tuple[str, str]]) -> list[str]:
    """The long name where short ones collide, and a count where even that is not enough."""
    counts = Counter(fold(short) for short, _ in short_and_long)
    wanted = [long if counts[fold(short)] > 1 else short for short, long in short_and_long]
    reserved = set(map(fold, wanted))
    uses: Counter[str] = Counter()
    labels = []
    for name in wanted:
        label = name
        uses[fold(name)] += 1
        while uses[fold(name)] > 1 and fold(label := f"{name} #{uses[fold(name)]}") in reserved:
            uses[fold(name)] += 1
        labels.append(label)
    return labels
