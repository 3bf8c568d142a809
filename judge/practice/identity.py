"""Tells apart problems that share an id, although their folders may move and their files change."""

import functools
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.problem.fingerprint import Fingerprint, fingerprint
from judge.problem.search import problem_id
from judge.storage import locations

BUNDLED = "bundled"  # the bank's place, which is the same in every installation


class Sighting(NamedTuple):
    """How a problem looked when it was last used in one place."""

    identity: int
    place: str
    title: str
    text: str
    rest: str


class ProblemHere:
    """A problem as it is now."""

    def __init__(self, path: Path, title: str) -> None:
        self._path = path
        self.id = storable(problem_id(path))
        self.title = storable(title)

    @functools.cached_property
    def place(self) -> str:
        path = self._path.resolve()
        return BUNDLED if path.parent == locations.bundled("problems") else storable(str(path))

    @functools.cached_property
    def fingerprint(self) -> Fingerprint:
        return fingerprint(self._path)

    def identity_among(self, sightings: Sequence[Sighting]) -> int | None:
        """`sightings` are those of its id. The surest sign decides."""
        for is_same in self._is_in_place, self._is_copy, self._is_renamed, self._is_moved:
            if found := next(filter(is_same, sightings), None):
                return found.identity
        return None

    def _is_in_place(self, seen: Sighting) -> bool:
        return seen.place == self.place and seen.title == self.title

    def _is_copy(self, seen: Sighting) -> bool:
        return (seen.text, seen.rest) == self.fingerprint

    def _is_renamed(self, seen: Sighting) -> bool:
        return seen.place == self.place and self.fingerprint.keeps_most_of(seen.rest)

    def _is_moved(self, seen: Sighting) -> bool:
        """And edited too."""
        has_left = seen.place != BUNDLED and not os.path.exists(seen.place)
        is_alike = seen.text == self.fingerprint.text or self.fingerprint.keeps_most_of(seen.rest)
        return has_left and is_alike and seen.title == self.title


def storable(name: str) -> str:
    return name.encode(errors="backslashreplace").decode()  # file names need not be UTF-8
