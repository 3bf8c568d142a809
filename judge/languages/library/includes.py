"""Follows the includes of a C or C++ program, as its compiler would, and reads those files."""

import os
import posixpath
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from judge.core.source import Header, Inclusion, Source
from judge.errors import UsageError
from judge.languages.directives import mentions_in
from judge.storage.sources import MAX_FILES, MAX_HELPER_BYTES, as_utf8, read_source

REFUSAL = "#error The judge does not hand this file to the compiler: "
# The compiler's own, which a stray copy beside the program must not replace.
SYSTEM_FOLDERS = ("bits/", "ext/", "sys/", "tr1/", "tr2/")


def with_headers(
    source: Source,
    folder: Path,
    search: Sequence[Path],
    why_refused: Callable[[Path], str | None],
    supplied: Mapping[Path, bytes] | None = None,
) -> Source:
    """`folder` is where its names start. `supplied` has files that need not be on disk.

    Every branch of a conditional is followed. What is absent is left for the compiler to miss.
    """
    return _Follower(source, folder, search, why_refused, supplied or {}).follow()


def may_be_beside(name: str) -> bool:
    """As <atcoder/all> may, whose manual says to compile with `-I .`."""
    return "/" in name and not name.startswith(SYSTEM_FOLDERS)


class _Follower:
    def __init__(
        self,
        source: Source,
        folder: Path,
        search: Sequence[Path],
        why_refused: Callable[[Path], str | None],
        supplied: Mapping[Path, bytes],
    ) -> None:
        self._source = source
        self._folder = Path(os.path.realpath(folder))
        self._search = search
        self._why_refused = why_refused
        self._supplied = supplied
        self._own = dict(source.files)
        self._contents = dict(self._own)
        self._places = {name: self._folder / name for name in self._own}  # where each was found
        self._names = {Path(os.path.realpath(path)): name for name, path in self._places.items()}
        self._headers: list[Header] = []
        self._room = MAX_HELPER_BYTES

    def follow(self) -> Source:
        inclusions = []
        reached = [self._source.name, *self._source.units]
        for includer in reached:  # which grows as it is read
            spellings = [it.spelling for it in mentions_in(as_utf8(self._contents[includer]))]
            for spelling in dict.fromkeys(spellings):
                if not (name := self._included(includer, spelling)):
                    continue
                if name not in reached:
                    reached.append(name)
                is_plain = spelling.startswith('"') and name == _beside(includer, spelling)
                if not (is_plain and includer in self._own and name in self._own):
                    inclusions.append(Inclusion(includer, spelling, name))
        return self._source._replace(headers=tuple(self._headers), inclusions=tuple(inclusions))

    def _included(self, includer: str, spelling: str) -> str | None:
        name, main = spelling[1:-1], self._source.name
        near = self._places[includer].parent
        candidates = [(near, includer)] if spelling.startswith('"') else []
        candidates += [(folder, main) for folder in self._search]
        if may_be_beside(name):
            candidates.append((self._places[main].parent, main))
        for folder, neighbour in candidates:
            if "\0" not in name and self._exists(path := folder / name):
                real = Path(os.path.realpath(path))
                return self._names.get(real) or self._add(path, real, _beside(neighbour, spelling))
        return None

    def _exists(self, path: Path) -> bool:
        return os.path.isfile(path) or Path(os.path.realpath(path)) in self._supplied

    def _add(self, path: Path, real: Path, name: str) -> str:
        if real in self._supplied:
            content = self._supplied[real]
        elif why := self._why_refused(real):
            content = f"{REFUSAL}{why}\n".encode()
        else:
            content = read_source(real).content
        self._room -= len(content)
        if self._room < 0 or len(self._headers) == MAX_FILES:
            raise UsageError(
                f"{self._source.name} includes over 64 MiB or {MAX_FILES} files of your own, "
                "the limit for a program. Include only the headers that it needs."
            )
        is_where_named = Path(os.path.realpath(self._folder / name)) == real
        shown = name if is_where_named else os.path.abspath(path)
        if os.path.isabs(name) or name in self._contents:
            name = f"included/{len(self._headers)}/{real.name}"
        self._headers.append(Header(name, content, shown))
        self._contents[name], self._places[name], self._names[real] = content, path, name
        return name


def _beside(neighbour: str, spelling: str) -> str:
    name = spelling[1:-1].replace("\\", "/")
    return posixpath.normpath(posixpath.join(posixpath.dirname(neighbour), name))
