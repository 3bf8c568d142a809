"""Finds the senders whose work may also be that of people who did not get it."""

import difflib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.classroom.intake.course_systems import Sender
from judge.classroom.intake.matching import Person, rows_confirmed_for
from judge.classroom.intake.roster_index import RosterIndex
from judge.classroom.intake.spelling import fold, squeezed

LIKENESS, LIKENESS_IF_SHORT = 0.8, 0.66  # of a name and its misspelling


class OpenClaim(NamedTuple):
    sender: Sender
    reason: str
    may_be: set[str]  # labels
    may_be_anyones: bool  # also that of any student on the roster who has no answer


def open_claims(people: Sequence[Person], index: RosterIndex) -> Iterator[OpenClaim]:
    """`people` are as `match` gives them."""
    if not index.roster.rows:
        yield from _namesakes(people)
        return
    present = {
        squeezed(name): it.label for it in people if it.row and it.senders for name in it.row.names
    }
    alone: dict[Sender, set[int]] = {}  # those who sent work under their own name, and their groups
    for number, (label, row, senders) in enumerate(people):
        for sender in senders:
            if not row:
                alike = {people[it].label for it in index.spelt_like(sender.name)}
                yield _stranger(sender, alike, present)
            elif index.in_group(sender.name) or index.in_group(sender.full_name):
                continue
            elif number in index.spelt_like(sender.name) | rows_confirmed_for(sender, index):
                alone[sender] = set().union(*map(index.in_group, row.groups)) - {number}
            else:
                cause = (
                    f"It has the number of {label} under another name, as a group's upload does."
                )
                yield OpenClaim(sender, f"{cause} {_group_remedy(sender)}", set(), True)
    # Where no two of any group handed in, it looks as if one did so for all.
    if not any(people[it].senders for mates in alone.values() for it in mates):
        for sender, mates in alone.items():
            if mates:
                reason = f"Nobody else in this student's group handed in. {_group_remedy(sender)}"
                yield OpenClaim(sender, reason, {people[it].label for it in mates}, False)


def _namesakes(people: Sequence[Person]) -> Iterator[OpenClaim]:
    reason = (
        "Another folder has this name. If they are one student's, move their files into one and "
        "remove the other. If not, give them different names."
    )
    by_name = defaultdict(list)
    for person in people:
        if not person.senders[0].system:
            by_name[fold(person.senders[0].name)].append(person)
    for namesakes in by_name.values():
        for person in namesakes if len(namesakes) > 1 else ():
            yield OpenClaim(person.senders[0], reason, {it.label for it in namesakes}, False)


def _stranger(sender: Sender, alike: set[str], labels: dict[str, str]) -> OpenClaim:
    """`labels` are by the names of those who handed in."""
    name = squeezed(sender.name)
    cutoff = LIKENESS if len(name) > 4 else LIKENESS_IF_SHORT
    near = difflib.get_close_matches(name, labels, cutoff=cutoff)
    near += [it for it in labels if min(len(it), len(name)) > 2 and (it in name or name in it)]
    cause = "It could be more than one student's" if alike else "This name is not on the roster"
    reason = (
        f"{cause}. {_group_remedy(sender)} "
        f"If it is nobody's who is listed, add a student called '{sender.full_name}'."
    )
    return OpenClaim(sender, reason, alike | {labels[it] for it in near}, True)


def _group_remedy(sender: Sender) -> str:
    return (
        f"In a column of the roster headed 'group', write '{sender.full_name}' "
        "for each student whose work it is."
    )
