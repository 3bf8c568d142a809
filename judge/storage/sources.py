"""Reads programs from disk."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.core.source import Source, mentions
from judge.errors import UsageError
from judge.storage.decoding import decoded

MAX_SOURCE_BYTES = 1 << 20
MAX_HELPER_BYTES = 64 << 20
MAX_FILES = 1000
NEVER_HELPERS = ("problem.yaml", "tests", "solutions", "figures", "__pycache__")


def read_source(path: Path, helper_folders: Sequence[Path] = ()) -> Source:
    """Read a program, with the files in `helper_folders` that it or they mention by name.

    It will see no others, so its digest covers everything that can change what it does.
    """
    with reading(path), open(path, "rb") as file:
        content = file.read(MAX_SOURCE_BYTES + 1)
        helpers = _mentioned_files(path.name, content, helper_folders)
    if why := why_no_source(content):
        raise UsageError(f"{path} {why}")
    return Source(path.name, content, helpers)


@contextlib.contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise UsageError(f"There is no file {path}. Check its name and folder.") from None
    except OSError as error:
        raise UsageError(f"Cannot read {error.filename or path}: {error.strerror}.") from None


def why_no_source(content: bytes) -> str | None:
    """The cause and the remedy, to follow the file's name."""
    if len(content) > MAX_SOURCE_BYTES:
        return "is over 1 MiB, the limit for a source file. Make it shorter."
    return None


def as_utf8(code: bytes) -> bytes:
    """Without a byte-order mark or lines ended by CR alone, which some compilers refuse."""
    text = decoded(code)
    return (text if "\n" in text else text.replace("\r", "\n")).encode()


def read_folder(folder: Path) -> dict[str, bytes]:
    """Every file below `folder` that is not hidden, by its relative path."""
    files: dict[str, bytes] = {}
    room = MAX_HELPER_BYTES
    for file in _files_under(folder):
        name = file.relative_to(folder)
        if not any(part.startswith(".") for part in name.parts):
            if (room := room - file.stat().st_size) < 0 or len(files) == MAX_FILES:
                raise UsageError(
                    f"{folder} holds over 64 MiB or {MAX_FILES} files, the limit for a program. "
                    "Name the source file itself, or a folder with only the program in it."
                )
            files[name.as_posix()] = file.read_bytes()
    return files


def _mentioned_files(
    name: str, content: bytes, folders: Sequence[Path]
) -> tuple[tuple[str, bytes], ...]:
    candidates = {
        entry: folder / entry
        for folder in reversed(folders)
        for entry in os.listdir(folder)
        if entry != name and entry.lower() not in NEVER_HELPERS and not entry.startswith(".")
    }
    found: dict[str, bytes] = {}
    unsearched = [content]
    room = MAX_HELPER_BYTES
    while unsearched and candidates:
        text = unsearched.pop()
        if len(text) <= MAX_SOURCE_BYTES:  # anything larger is data
            text = as_utf8(text)
        for entry, path in list(candidates.items()):
            if not mentions(text, entry):
                continue
            del candidates[entry]
            for file in _files_under(path):
                if (room := room - file.stat().st_size) < 0:
                    raise UsageError(f"The files that {name} uses are over 64 MiB. Shrink {entry}.")
                found[file.relative_to(path.parent).as_posix()] = helper = file.read_bytes()
                unsearched.append(helper)
    return tuple(sorted(found.items()))


def _files_under(path: Path) -> Iterator[Path]:
    for file in path.rglob("*") if path.is_dir() else [path]:
        if file.is_file() and file.parent.name != "__pycache__":
            yield file
