"""Which of a set's problems a file's or folder's name stands for."""

import os
import re
from collections import Counter
from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple

from judge.classroom.intake.file_kinds import suffix_of
from judge.classroom.intake.spelling import fold
from judge.core.cells import NOTEBOOK_SUFFIX
from judge.errors import closest

# Canvas numbers a name that it has seen from -1 to -7, and after that adds a random UUID.
VERSION = re.compile(
    r"(?:-(?P<uuid>[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})|-([0-9]{1,3})| ?\(([0-9]{1,3})\))\s*$"
)
UUID_VERSION = 8
SEPARATORS = re.compile(r"[\s_\-\u2010-\u2015'\u2019,:]+")
BETWEEN_DIGITS = re.compile(r"(?<=\d)[\s_-]+(?=\d)")
WORD = re.compile(r"\d+|[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])")
MOST_WORDS = 16


class Reading(NamedTuple):
    problem: str | None
    plain: str  # the name without its version marks
    key: str  # the same for every version and spelling of it
    version: tuple[int, ...]


class ProblemNames:
    """Reads names against one problem set, remembering the answers: a class repeats them."""

    def __init__(
        self,
        titles: Mapping[str, str],
        suffixes: Collection[str],
        functions: Mapping[str, str] | None = None,
    ) -> None:
        """`titles` and the names of `functions` are by problem id. `suffixes` are the languages'."""
        self.functions = functions or {}
        self.ids = sorted(titles)
        self.suffixes = sorted({suffix.lower() for suffix in (*suffixes, NOTEBOOK_SUFFIX)})
        self._by_key: dict[str, str | None] = {}
        for names in (titles, {problem: problem for problem in titles}):  # ids beat titles
            keys = {problem: _key(name) for problem, name in names.items()}
            counts = Counter(keys.values())
            self._by_key |= {key: at if counts[key] == 1 else None for at, key in keys.items()}
        self._by_key.pop("", None)
        self.read = cache(self._read)
        self.resembled = cache(self._resembled)

    def is_source(self, name: str) -> bool:
        return suffix_of(name) in self.suffixes

    def problem_named_by(self, name: str) -> str | None:
        """That of a folder's or a file's name."""
        return self.read(name).problem or self.read(os.path.splitext(name)[0]).problem

    def _read(self, name: str) -> Reading:
        version: tuple[int, ...] = ()
        while True:
            problem = name if name in self.ids else self._by_key.get(_key(name))
            mark = VERSION.search(name)
            if problem or not mark:
                return Reading(problem, name, problem or _key(name), version)
            number = UUID_VERSION if mark["uuid"] else int(mark[2] or mark[3])
            name, version = name[: mark.start()], (number, *version)

    def _resembled(self, name: str) -> str | None:
        """The problem that a file's name holds or nearly spells, as pca_fixed.py and pac.py do."""
        words = WORD.findall(name)[:MOST_WORDS]
        for length in range(len(words), 0, -1):
            for start in range(len(words) - length + 1):
                if problem := self._by_key.get(_key(" ".join(words[start : start + length]))):
                    return problem
        stem = self.read(name.partition(".")[0]).key
        near = closest(stem, [key for key in self._by_key if abs(len(key) - len(stem)) <= 2])
        return self._by_key[near] if near else None


def _key(name: str) -> str:
    """Drops separators, except between digits: p1-2 is not p12."""
    return SEPARATORS.sub("", BETWEEN_DIGITS.sub(".", fold(name)))
