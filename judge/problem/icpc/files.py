"""A package's files. It is a stranger's, so nothing is read through a link that leaves it."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from judge.core.findings import BrokenProblem, Finding
from judge.errors import UsageError
from judge.storage.decoding import decoded
from judge.storage.sources import read_folder, read_source

MAX_TEXT_BYTES = 1 << 20
KEEP_BYTES = "surrogateescape"
VALID_NAME = r"[A-Za-z0-9_][A-Za-z0-9_.-]*"


class LeavesPackage(BrokenProblem):
    """Such a package is refused even to those who would only read it."""


def entries(folder: Path) -> list[Path]:
    """In order. The format takes an entry with any other kind of name as absent."""
    names = os.listdir(folder) if folder.is_dir() else []
    return [folder / name for name in sorted(names) if re.fullmatch(VALID_NAME, name)]


def first_present(root: Path, *names: str) -> Path | None:
    found = next((root / name for name in names if os.path.exists(root / name)), None)
    return found and checked(root, found)


def checked(root: Path, path: Path) -> Path:
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(root)):
        message = "is a link that leaves the package. Replace it with a copy."
        raise LeavesPackage(Finding(path, None, message))
    return path


def checked_throughout(root: Path, path: Path) -> Path:
    for inner in path, *filter(Path.is_symlink, path.rglob("*")):
        checked(root, inner)
    return path


def program_files(root: Path, path: Path, constants: Mapping[str, str]) -> dict[str, bytes]:
    """The one file, or all in the folder."""
    checked_throughout(root, path)
    try:
        files = read_folder(path) if path.is_dir() else dict(read_source(path).files)
    except UsageError as error:
        raise BrokenProblem(Finding(path, None, str(error))) from None
    if not constants:
        return files
    return {
        name: filled(it.decode(errors=KEEP_BYTES), constants).encode(errors=KEEP_BYTES)
        for name, it in files.items()
    }


def filled(text: str, constants: Mapping[str, str]) -> str:
    return re.sub(r"\{\{([\w.]+)\}\}", lambda found: constants.get(found[1], found[0]), text)


def text_of_file(root: Path, path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    with open(checked(root, path), "rb") as file:
        return re.sub(r"\r\n?", "\n", decoded(file.read(MAX_TEXT_BYTES)))[:limit]
