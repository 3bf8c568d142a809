"""A problem as a whole: a copy that nobody edits, the hash of that, and a zip for workers."""

import os
import shutil
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from judge.core.hashing import cache_key
from judge.problem.library_checker.programs import common_files
from judge.problem.native.sharing import shared_files
from judge.problem.search import is_package
from judge.storage.cache import file_digest
from judge.storage.problem_folders import is_library_checker

LINK_MODE = 0o120777 << 16


def take_snapshot(folder: Path, copy: Path) -> None:
    for name, content in _contents(folder):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            shutil.copy(content, copy / name)
        else:
            (copy / name).symlink_to(content)


def problem_digest(folder: Path) -> str:
    files = [
        (name, file_digest(it) if isinstance(it, Path) else it) for name, it in _contents(folder)
    ]
    return cache_key(folder.name, files)


def write_bundle(folder: Path, file: BinaryIO) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, True, 1, strict_timestamps=False) as out:
        for name, content in _contents(folder):
            if isinstance(content, Path):
                out.write(content, name)
            else:
                (link := zipfile.ZipInfo(name)).external_attr = LINK_MODE
                out.writestr(link, content)


def _contents(folder: Path) -> list[tuple[str, Path | str]]:
    """Each file, with those that it takes from its bank, or where a link leads within it."""
    real = Path(os.path.realpath(folder))
    if is_package(folder):
        return sorted(_walk(real, real, "", follows_outside=False))
    if is_library_checker(folder):
        return sorted(
            (dict(_walk(real, real, "", follows_outside=False)) | common_files(real)).items()
        )
    own = dict(_walk(real, real, "", follows_outside=True))
    return sorted((own | shared_files(folder)).items())


def _walk(
    root: Path, folder: Path, prefix: str, follows_outside: bool
) -> Iterator[tuple[str, Path | str]]:
    """Our own problems may link to helpers that they share. A stranger's package may not."""
    for path in folder.iterdir():
        name = prefix + path.name
        if path.name == "__pycache__" or (path.name[0] == "." and name != ".timelimit"):
            continue
        target = Path(os.path.realpath(path)) if path.is_symlink() else path
        if path.is_symlink() and target.is_relative_to(root):
            yield name, os.path.relpath(target, (root / name).parent)
        elif path.is_symlink() and (not follows_outside or folder.is_relative_to(target)):
            continue
        elif target.is_dir():
            yield from _walk(root, target, f"{name}/", follows_outside)
        elif target.is_file():
            yield name, target
