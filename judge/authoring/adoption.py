"""Makes a problem of a folder of test files, where it lies. No file is lost or overwritten."""

import contextlib
import os
import re
import shutil
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.authoring.scaffold import title_for
from judge.core.definition import MAX_TESTS
from judge.core.file_names import DEFINITION
from judge.engine.written import written_chunks
from judge.errors import UsageError
from judge.problem.native.test_files import INPUT, list_test_files
from judge.text.templating import text_templates

TESTS, UNTRIMMED = "tests", "untrimmed"
TEST_FILE = r"(?i)([^.].*)(\.in|\.out|\.ans)(?:\.txt)?"  # Notepad adds .txt unasked
SIDE_FOLDER = r"(?i)in(puts?)?|out(puts?)?|ans(wers?)?|expected"
LONG_REAL = rb"(?<!\S)-?\d+\.\d{4,}(?!\S)"
BYTES_SEARCHED = 4096


class Adoption(NamedTuple):
    test_count: int
    moved_count: int
    notes: list[str]


def holds_tests(folder: Path) -> bool:
    """A .in file alone may be anything, such as requirements.in."""
    found = [(name.lower(), suffix) for name, suffix, _ in _test_files(folder)]
    inputs = {name for name, suffix in found if suffix == INPUT}
    return any(name in inputs for name, suffix in found if suffix != INPUT)


def adopt(folder: Path, has_tolerance: bool) -> Adoption:
    if other := next(folder.rglob(DEFINITION), None):
        raise UsageError(f"{other} exists already. Name a folder that holds one problem's tests.")
    tests: dict[str, dict[str, Path]] = defaultdict(dict)
    for name, suffix, file in _test_files(folder):
        if (first := tests[name.lower()].setdefault(suffix, file)) != file:
            raise UsageError(f"{first} and {file} would be one test. Rename or move away one.")
    complete = {name: files for name, files in tests.items() if INPUT in files}
    if len(complete) > MAX_TESTS:
        raise UsageError(f"{folder} holds more than {MAX_TESTS} tests. Move some away.")
    home = _tests_folder(folder)
    targets = {
        file: home / f"{_test_name(files[INPUT].relative_to(folder))}{suffix}"
        for files in complete.values()
        for suffix, file in files.items()
    }
    moves = {file: target for file, target in targets.items() if not _is_same(file, target)}
    definition = text_templates("problem").get_template("adopted.yaml.j2")
    text = definition.render(title=title_for(folder.resolve().name), has_tolerance=has_tolerance)
    notes = list(_notes(tests, has_tolerance))
    with contextlib.ExitStack() as undoing:
        for file, target in moves.items():
            _move(file, target)
            undoing.callback(_move, target, file)
        (folder / DEFINITION).write_bytes(text.encode())
        undoing.pop_all()
    for emptied in sorted(
        {it for file in moves for it in file.relative_to(folder).parents[:-1]}, reverse=True
    ):
        with contextlib.suppress(OSError):  # it holds something else too
            (folder / emptied).rmdir()
    return Adoption(len(complete), len(moves), notes)


def inputs_with_stray_spaces(folder: Path) -> list[Path]:
    inputs = [file for file, _ in list_test_files(_tests_folder(folder), []).values()]
    return [it for it in inputs if b"\0" not in (text := _as_given(it)) and _trimmed(text) != text]


def trim(folder: Path, inputs: list[Path]) -> Path:
    """Returns the new folder in which they are kept as they were."""
    kept, number = folder / UNTRIMMED, 1
    while os.path.lexists(kept):
        kept = folder / f"{UNTRIMMED}-{(number := number + 1)}"
    home = _tests_folder(folder)
    for file in inputs:
        text = _trimmed(_as_given(file))
        (copy := kept / file.relative_to(home)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(file, copy)
        file.unlink()  # it may be a link to a file that is not ours to change
        file.write_bytes(text)
    return kept


def _test_files(folder: Path) -> Iterator[tuple[str, str, Path]]:
    """Each with its test's name, and its suffix in lower case."""
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = sorted(it for it in subfolders if not it.startswith((".", "__")))
        for file in (Path(parent, name) for name in sorted(names)):
            if found := re.fullmatch(TEST_FILE, file.name):
                yield _test_name(file.relative_to(folder)), found[2].lower(), file


def _test_name(file: Path) -> str:
    """input/1.in and output/1.out are one test, and big/1.in is another."""
    parts = [part for part in file.parent.parts if not re.fullmatch(SIDE_FOLDER, part)]
    if parts and parts[0].lower() == TESTS:
        del parts[0]
    return "/".join([*parts, re.sub(TEST_FILE, r"\1", file.name)])


def _tests_folder(folder: Path) -> Path:
    return next((it for it in folder.iterdir() if it.name.lower() == TESTS), folder / TESTS)


def _is_same(file: Path, target: Path) -> bool:
    return str(file).lower() == str(target).lower()


def _move(file: Path, target: Path) -> None:
    if os.path.lexists(target):
        raise UsageError(f"{target} is in the way of {file}. Move it away. Nothing was changed.")
    target.parent.mkdir(parents=True, exist_ok=True)
    if file.is_symlink():  # which may be relative to where it lies
        target.symlink_to(file.resolve())
        file.unlink()
    else:
        file.rename(target)


def _notes(tests: dict[str, dict[str, Path]], has_tolerance: bool) -> Iterator[str]:
    unanswered = [files[INPUT] for files in tests.values() if files.keys() == {INPUT}]
    unasked = [it for files in tests.values() if INPUT not in files for it in files.values()]
    if unanswered:
        remedy = "Add them, or a reference under 'solutions'."
        yield f"There are no answers for {_some(unanswered)}. {remedy}"
    if unasked:
        yield f"Left in place for lack of a .in file: {_some(unasked)}."
    answers = [it for files in tests.values() for suffix, it in files.items() if suffix != INPUT]
    if not has_tolerance and any(re.search(LONG_REAL, _start_of(it)) for it in answers):
        yield f"The answers hold reals, which must match digit for digit until {DEFINITION} gives a tolerance."


def _some(files: list[Path]) -> str:
    names = ", ".join(file.name for file in files[:3])
    return f"{names} and {len(files) - 3} more" if len(files) > 3 else names


def _start_of(file: Path) -> bytes:
    with open(file, "rb") as stream:
        return stream.read(BYTES_SEARCHED)


def _as_given(file: Path) -> bytes:
    return b"".join(written_chunks(file, keeps_encoding=False))


def _trimmed(text: bytes) -> bytes:
    return b"\n".join(line.rstrip(b" \t") for line in text.split(b"\n"))
