"""A problem in a zip file, unpacked into the cache."""

import os
import zipfile
from collections.abc import Callable
from pathlib import Path

from judge.core.file_names import DEFINITION
from judge.core.findings import BrokenProblem, Finding
from judge.core.hashing import cache_key
from judge.errors import UsageError
from judge.storage.archives import extract, members, open_zip
from judge.storage.cache import Cache

TEXT_SUFFIXES = (DEFINITION, ".tex", ".ini", ".timelimit", "/")


def unpacked(path: Path, only_text: bool = False) -> Path:
    """The problem's folder. With `only_text`, it has just enough to list the problem."""

    if only_text:
        return unpacked_part(path, _is_text)
    return unpacked_part(path, _is_anything)


def _is_text(name: str) -> bool:
    return name.endswith(TEXT_SUFFIXES)


def _is_anything(name: str) -> bool:
    return True


def unpacked_part(path: Path, is_wanted: Callable[[str], bool]) -> Path:
    """A folder with the members that are wanted. It is kept under the name of `is_wanted`."""

    def fill(parent: Path) -> None:
        with open_zip(path) as archive:
            found = problem_members(path, members(archive))
            chosen = {name: it for name, it in found.items() if is_wanted(name)}
            (parent / path.stem).mkdir()
            extract(archive, chosen, parent / path.stem)

    status = os.stat(path)
    times = status.st_mtime_ns, status.st_ctime_ns  # on Windows the second is when it was made
    identity = os.path.abspath(path), status.st_ino, status.st_size, times
    try:
        parent = Cache.default().folder_for(cache_key("zip", identity, is_wanted.__name__), fill)
    except UsageError as error:
        raise BrokenProblem(Finding(path, None, str(error).removeprefix(f"{path} "))) from None
    return parent / path.stem


def holds_problem(path: Path) -> bool:
    try:
        with open_zip(path) as archive:
            return any(name.endswith(DEFINITION) for name in archive.namelist())
    except (UsageError, OSError):
        return False


def problem_members(path: Path, found: dict[str, zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    """The problem's folder is the archive itself, or any one folder in it."""
    tops = [name.removesuffix(DEFINITION) for name in found if Path(name).name == DEFINITION]
    if not tops:  # so it may be one of samples
        return found
    top = min(tops, key=len)
    if not all(other.startswith(top) for other in tops):
        raise UsageError(f"{path} holds {len(tops)} problems. Unpack it, and name one of them.")
    inside = {name.removeprefix(top): it for name, it in found.items() if name.startswith(top)}
    return {name: info for name, info in inside.items() if name}
