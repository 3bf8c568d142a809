"""Finds a roster's rows, as their numbers, by any way of naming them."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from judge.classroom.intake.roster import Roster, RosterRow
from judge.classroom.intake.spelling import fold, plain_spellings, spellings, squeezed


class RosterIndex:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self._exact = self._index(lambda row: map(fold, (row.label, *row.names, *row.ids)))
        self._loose = self._spelt(spellings)
        self._plain = self._spelt(plain_spellings)
        self._numbered = self._index(lambda row: [row.system_id] if row.system_id else row.ids)
        self._groups = self._index(lambda row: map(squeezed, row.groups))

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
        return self._groups.get(squeezed(name), set())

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


def _union(rows: dict[str, set[int]], keys: set[str]) -> set[int]:
    return set().union(*(rows.get(key, ()) for key in keys))
