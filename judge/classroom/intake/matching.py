"""Works out whose work each sender's is: a row's of the roster, a group's, or a stranger's."""

import difflib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from judge.classroom.intake.course_systems import Sender, System
from judge.classroom.intake.roster import Roster, RosterRow
from judge.classroom.intake.spelling import fold, plain_spellings, spellings, words_of

LEAST_AGREEMENT = 2  # senders whose name and number are one row's, to show whose numbers those are


class Person(NamedTuple):
    label: str  # unique in the class
    row: RosterRow | None
    senders: list[Sender]


class OpenClaim(NamedTuple):
    """A sender whose work may also be that of people who did not get it."""

    sender: Sender
    reason: str
    may_be: set[str]  # labels
    may_be_anyones: bool = True  # also that of any student who has no answer


class RosterIndex:
    """Finds rows, as their numbers."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self._exact = self._index(lambda row: map(fold, (row.label, *row.names, *row.ids)))
        self._loose = self._spelt(spellings)
        self._plain = self._spelt(plain_spellings)
        self._numbered = self._index(lambda row: [row.system_id] if row.system_id else row.ids)
        self._groups = self._index(lambda row: map(_squeezed, row.groups))

    def called(self, name: str) -> set[int]:
        return self._exact.get(fold(name), set())

    def named(self, name: str) -> set[int]:
        return (
            self.called(name)
            or _union(self._loose, spellings(name))
            or _union(self._plain, plain_spellings(name))
        )

    def spelt_like(self, name: str) -> set[int]:
        return self.called(name) | _union(self._plain, plain_spellings(name))

    def numbered(self, number: str) -> set[int]:
        return self._numbered.get(number, set())

    def in_group(self, name: str) -> set[int]:
        return self._groups.get(_squeezed(name), set())

    def meant_by(self, folder: str) -> set[int]:
        return self.named(folder) or self.in_group(folder) if self.roster.rows else set()

    def _spelt(self, spell: Callable[[str], set[str]]) -> dict[str, set[int]]:
        return self._index(lambda row: set().union(*map(spell, (row.label, *row.names))))

    def _index(self, keys_of: Callable[[RosterRow], Iterable[str]]) -> dict[str, set[int]]:
        rows: defaultdict[str, set[int]] = defaultdict(set)
        for number, row in enumerate(self.roster.rows):
            for key in keys_of(row):
                rows[key].add(number)
        return rows


def match(senders: Sequence[Sender], index: RosterIndex) -> tuple[list[Person], list[OpenClaim]]:
    """The roster's people in its order, then those who are not on it."""
    rows = index.roster.rows
    rows_of: dict[Sender, set[int]] = {}
    unsure: dict[Sender, str] = {}
    for system in System:  # one student may have both an upload and a folder
        _match_system([it for it in senders if it.system is system], index, rows_of, unsure)
    teams: list[list[Sender]] = [[] for _ in rows]
    for sender, numbers in rows_of.items():
        for number in numbers:
            teams[number].append(sender)
    strangers = _joined([it for it in senders if it not in rows_of])
    labels = _unique(
        [(row.label, row.full_name) for row in rows]
        + [(team[0].name, team[0].full_name) for team in strangers]
    )
    all_rows = [*rows, *(None for _ in strangers)]
    people = list(map(Person, labels, all_rows, teams + strangers))

    claims = [OpenClaim(sender, reason, set()) for sender, reason in unsure.items()]
    claims += _lone_members(rows_of, unsure, index, people)
    namesakes = defaultdict(set)
    for person in people[len(rows) :]:
        namesakes[fold(person.senders[0].name)].add(person.label)
    for sender, *_ in strangers:
        if rows:
            claims.append(_stranger_claim(sender, index, labels))
        elif sender.section:
            reason = (
                "Another folder has this name. If they are one student's, move their files into "
                "one of them. If not, give them different names."
            )
            claims.append(OpenClaim(sender, reason, namesakes[fold(sender.name)], False))
    return people, claims


def _match_system(
    senders: list[Sender],
    index: RosterIndex,
    rows_of: dict[Sender, set[int]],
    unsure: dict[Sender, str],
) -> None:
    """Adds to `rows_of` and `unsure`. A match is made only if it points one way from both sides."""
    if not senders or not index.roster.rows:
        return
    system, rows = senders[0].system, index.roster.rows
    by_name = {it: index.named(it.name) for it in senders}
    by_id = {it: index.numbered(it.id) for it in senders}
    agreeing = {it: index.spelt_like(it.name) & by_id[it] for it in senders}
    votes = Counter(bool(agreeing[it]) for it in senders if by_name[it] and by_id[it])
    has_same_ids = (system is System.CANVAS and index.roster.system is system) or (
        votes[True] >= LEAST_AGREEMENT and not votes[False]
    )
    guesses: dict[Sender, set[int]] = {}
    for sender in senders:
        # Our own gradebook writes "Ann (12)", and Moodle's worksheet "Participant 12" when blind.
        written = index.called(sender.full_name) | index.called(f"{sender.name} {sender.id}")
        own = agreeing[sender] or (written if sender.full_name != sender.name else set())
        group = index.in_group(sender.name)
        if sender.full_name != sender.name and (stated := index.in_group(sender.full_name)):
            rows_of[sender] = stated
        elif len(own) == 1:
            rows_of[sender] = own
        elif group and (by_name[sender] <= group):
            rows_of[sender] = group
        elif has_same_ids and system is System.CANVAS and len(by_id[sender]) == 1:
            rows_of[sender] = by_id[sender]
            unsure[sender] = (
                f"It has the number of {rows[min(by_id[sender])].label} under another name, as a "
                f"group's upload does. {_group_remedy(sender)}"
            )
        elif not group:
            is_namesake = has_same_ids and sender.id
            guesses[sender] = {it for it in by_name[sender] if not (is_namesake and rows[it].ids)}
    # An exact name goes before one that is only spelt alike.
    taken = {min(rows_of[it]) for it in senders if it in rows_of and not index.in_group(it.name)}
    for is_exact in True, False:
        claims = {it: at for it, at in guesses.items() if bool(index.called(it.name)) is is_exact}
        claimants = Counter(row for wanted in claims.values() for row in wanted)
        for sender, wanted in claims.items():
            if len(wanted) == 1 and claimants[min(wanted)] == 1 and not wanted & taken:
                rows_of[sender] = wanted
        taken.update(claimants)


def _stranger_claim(sender: Sender, index: RosterIndex, labels: list[str]) -> OpenClaim:
    rows = index.roster.rows
    by_name = {_squeezed(name): at for at, row in enumerate(rows) for name in row.names}
    near = difflib.get_close_matches(_squeezed(sender.name), by_name, cutoff=0.66)
    alike = index.spelt_like(sender.name) | index.in_group(sender.name)
    cause = "It could be more than one student's" if alike else "This name is not on the roster"
    reason = (
        f"{cause}. {_group_remedy(sender)} "
        f"If it is nobody's who is listed, add a student called '{sender.full_name}'."
    )
    return OpenClaim(
        sender, reason, {labels[it] for it in alike | {by_name[name] for name in near}}
    )


def _lone_members(
    rows_of: dict[Sender, set[int]],
    unsure: dict[Sender, str],
    index: RosterIndex,
    people: list[Person],
) -> list[OpenClaim]:
    """Where no two of a group handed in, it looks as if one did so for all."""
    mates = {
        sender: set().union(*map(index.in_group, index.roster.rows[min(rows)].groups)) - rows
        for sender, rows in rows_of.items()
        if len(rows) == 1 and sender not in unsure and not index.in_group(sender.full_name)
        if not index.in_group(sender.name)
    }
    if any(people[it].senders for others in mates.values() for it in others):
        return []
    return [
        OpenClaim(
            sender,
            f"Nobody else in this student's group handed in. {_group_remedy(sender)}",
            {people[it].label for it in others},
            may_be_anyones=False,
        )
        for sender, others in mates.items()
        if others
    ]


def _group_remedy(sender: Sender) -> str:
    return (
        f"In a column of the roster headed 'group', write '{sender.full_name}' "
        "for each student whose work it is."
    )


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


def _squeezed(name: str) -> str:
    return "".join(words_of(name)) or name


def _union(rows: dict[str, set[int]], keys: set[str]) -> set[int]:
    return set().union(*(rows.get(key, ()) for key in keys))
