"""Finds inputs and their answers in folders and zips."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from judge.core.definition import MAX_TESTS
from judge.core.file_names import DEFINITION
from judge.errors import UsageError
from judge.problem.loose.names import ANSWER_WORDS, Words, natural_order, role_of

MAX_DEPTH = 3
MAX_ENTRIES = 5 * MAX_TESTS
CLUTTER = (".", "__", "#")
PARTS_OF_A_PROBLEM = (
    r"problem\.ya?ml.*|generators\.py|interactor\..*|output_validators?|submissions"
)
# How compiled programs start on Linux, macOS and Windows. a.out is not the answer to a.in.
EXECUTABLE_MARKS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90\0", b"MZx\0")

Files = Iterable[tuple[str, str]]  # each one's name to show, with slashes, and its path


class Pair(NamedTuple):
    name: str
    words: Words
    input: Path
    answer: Path | None


def pairs_among(files: Files) -> list[Pair]:
    inputs: list[tuple[Words, str, str]] = []
    answers: dict[Words, list[tuple[int, str]]] = {}
    for name, path in sorted(files):
        if not (role := role_of(name)):
            continue
        if role.is_input:
            inputs.append((role.key, name, path))
        else:
            answers.setdefault(role.key, []).append((ANSWER_WORDS.index(role.word), path))
    inputs.sort(key=lambda found: natural_order(found[0]))
    return [
        Pair(re.sub(r"(?i)\.in$", "", name), key, Path(path), _answer(path, answers.get(key, [])))
        for key, name, path in inputs
    ]


def pairs_in_place_of_definition(folder: Path, called: str) -> list[Pair]:
    """Raises UsageError if there are none, or if the folder is a problem that lost its own."""
    names = [entry.name.lower() for entry in visible_entries(folder)]
    if any(re.fullmatch(PARTS_OF_A_PROBLEM, name) for name in names):
        raise UsageError(f"{called} has no {DEFINITION}. A problem needs one, so named.")
    pairs = pairs_among(files_in(folder))
    if not any(pair.answer for pair in pairs):
        raise UsageError(
            f"{called} has no {DEFINITION}, and no samples such as 1.in with 1.out. Add either."
        )
    return pairs


def files_in(container: Path, prefix: str = "") -> Files:
    """Those that a folder or a zip holds, a few levels deep. Their names start with `prefix`."""
    if not container.is_dir():
        from judge.problem.zipped import unpacked_part

        container = unpacked_part(container, _may_be_sample)
    return _walk(container, prefix)


def visible_entries(folder: Path) -> Iterator[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            yield from (entry for entry in entries if not entry.name.startswith(CLUTTER))
    except PermissionError:
        return


def _walk(top: Path, prefix: str) -> Iterator[tuple[str, str]]:
    pending = [(top, prefix, 0)]
    count = 0
    while pending:
        folder, prefix, depth = pending.pop()
        for entry in visible_entries(folder):
            if (count := count + 1) > MAX_ENTRIES:
                raise TooManyFiles(
                    f"{top} holds over {MAX_ENTRIES:,} files. Name a folder with only the samples."
                )
            if entry.is_file():
                yield prefix + entry.name, entry.path
            elif depth < MAX_DEPTH and entry.is_dir():
                pending.append((Path(entry.path), f"{prefix}{entry.name}/", depth + 1))


class TooManyFiles(UsageError):
    """A folder is too large to be one of samples."""


def _may_be_sample(name: str) -> bool:
    return not name.endswith("/") and role_of(name) is not None


def _answer(input_path: str, candidates: list[tuple[int, str]]) -> Path | None:
    """If 1.in and in1.txt lie side by side, each gets the answer that is spelt like it."""

    def unlikeness(candidate: tuple[int, str]) -> tuple[bool, int]:
        return _shape(candidate[1]) != _shape(input_path), candidate[0]

    paths = (path for _, path in sorted(candidates, key=unlikeness))
    return next((Path(path) for path in paths if not _is_executable(path)), None)


def _shape(path: str) -> str:
    return re.sub(r"[a-z]+(?:_output)?", "a", os.path.basename(path).lower())


def _is_executable(path: str) -> bool:
    try:
        with open(path, "rb") as file:
            return file.read(4) in EXECUTABLE_MARKS
    except OSError:  # which is reported when the test is run
        return False
