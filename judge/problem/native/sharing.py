"""Python code that the problems of a bank share. It lies in the folder that holds them."""

import os
import sys
from collections.abc import Callable
from importlib.machinery import PathFinder
from pathlib import Path

from judge.core.source import Source, mentions
from judge.errors import UsageError
from judge.languages.python import package_folders
from judge.storage import locations
from judge.storage.imports import imported_files
from judge.storage.sources import MAX_HELPER_BYTES, NEVER_HELPERS, read_source, reading

CARRIED = "__shared__"  # where a problem that has left its bank keeps what it needs of that
NOT_DATA = (".py", ".yaml", ".yml", ".zip")


def read_with_helpers(path: Path, problem: Path) -> Source:
    """One of a problem's programs, with the files that it mentions and the modules that it imports."""
    source = read_source(path, [path.parent, problem])
    helpers = dict(source.helpers)
    for name, file in _imported_by(source, path.parent, problem).items():
        if name not in helpers and name != source.name:
            with reading(file):
                helpers[name] = file.read_bytes()
    return source._replace(helpers=tuple(sorted(helpers.items())))


def shared_files(problem: Path) -> dict[str, Path]:
    """What its programs take from outside its folder, by the paths at which a copy carries them."""
    found: dict[str, Path] = {}
    for path in _python_files(problem):
        try:
            found |= _imported_by(read_source(path), path.parent, problem)
        except UsageError:  # loading the problem says why, if the file matters
            continue
    outside = {name: file for name, file in found.items() if not file.is_relative_to(problem)}
    return {f"{CARRIED}/{name}": file for name, file in outside.items()}


def _python_files(problem: Path) -> list[Path]:
    places = [*problem.glob("*"), *problem.glob("solutions/**/*")]
    return sorted(path for path in places if path.suffix.lower() == ".py")


def _imported_by(source: Source, beside: Path, problem: Path) -> dict[str, Path]:
    if not source.name.lower().endswith(".py"):
        return {}
    own = [beside, problem]
    banks = [problem / CARRIED, Path(os.path.abspath(problem)).parent, problem.resolve().parent]
    banks.append(locations.bundled("problems"))  # so that a copy of one of its problems works
    folders = [folder for folder in dict.fromkeys([*own, *banks]) if os.path.isdir(folder)]
    modules = imported_files(source.content, folders, _may_use(own))
    files = dict(modules)
    for name, module in modules.items():
        if module.parent not in own:
            files |= {Path(name).with_name(it.name).as_posix(): it for it in _data_of(module)}
    return files


def _may_use(own: list[Path]) -> Callable[[Path, str], bool]:
    """A stray random.py or numpy.py beside a problem must not replace the real one."""

    def may_use(folder: Path, name: str) -> bool:
        if name.lower() in NEVER_HELPERS:
            return False
        is_built_in = name == "judge" or name in sys.stdlib_module_names
        return folder in own or not (is_built_in or PathFinder.find_spec(name, package_folders()))

    return may_use


def _data_of(module: Path) -> list[Path]:
    """The files beside it that it names, such as words.txt."""
    code = module.read_bytes()
    files = [
        file
        for file in module.parent.glob("[!.]*.*")
        if file.suffix.lower() not in NOT_DATA and mentions(code, file.name) and file.is_file()
    ]
    if sum(file.stat().st_size for file in files) > MAX_HELPER_BYTES:
        raise UsageError(f"The files that {module} uses are over 64 MiB. Shrink them.")
    return files
