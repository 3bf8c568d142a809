"""What a problem's files amount to, wherever they lie. It is quick however large they are."""

import os
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from judge.core.file_names import DEFINITION
from judge.core.hashing import cache_key
from judge.problem.search import is_zip

TEXT_FILES = (DEFINITION, "statement/", "problem_statement/", "info.toml", "task.md")
FILES_READ = 64
BYTES_READ = 1 << 16  # a larger file counts by its size alone
CLUTTER = (".", "__")


class Fingerprint(NamedTuple):
    """Each part has a word for each file."""

    text: str  # the definition and the statement
    rest: str

    def keeps_most_of(self, earlier_rest: str) -> bool:
        earlier = set(earlier_rest.split())
        return not earlier or len(earlier & set(self.rest.split())) > len(earlier) / 2


def fingerprint(path: Path) -> Fingerprint:
    """The same for a folder and for its zip."""
    if not is_zip(path):
        return _fingerprint(list(_names_under(path)), lambda name: _summary(path / name))
    from judge.problem.zipped import problem_members
    from judge.storage.archives import members, open_zip

    with open_zip(path) as archive:
        found = problem_members(path, members(archive))

    def summary(name: str) -> int:
        return found[name].CRC if found[name].file_size <= BYTES_READ else found[name].file_size

    return _fingerprint([name for name in found if not name.endswith("/")], summary)


def _fingerprint(names: list[str], summary: Callable[[str], int]) -> Fingerprint:
    def digest(chosen: list[str]) -> str:
        return " ".join(cache_key(name, summary(name))[:12] for name in chosen[:FILES_READ])

    names = sorted(it for it in names if not any(p.startswith(CLUTTER) for p in it.split("/")))
    text = [name for name in names if name.startswith(TEXT_FILES)]
    return Fingerprint(digest(text), digest([it for it in names if not it.startswith(TEXT_FILES)]))


def _names_under(folder: Path) -> Iterator[str]:
    for parent, subfolders, files in os.walk(folder):
        subfolders[:] = [name for name in subfolders if not name.startswith(CLUTTER)]
        prefix = "".join(f"{part}/" for part in Path(parent).relative_to(folder).parts)
        yield from (prefix + name for name in files)


def _summary(file: Path) -> int:
    if not os.path.isfile(file) or not os.access(file, os.R_OK):
        return 0
    size = os.path.getsize(file)
    return zlib.crc32(file.read_bytes()) if size <= BYTES_READ else size
