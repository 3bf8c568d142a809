"""Finds a problem's folder from what the user typed."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.core.file_names import DEFINITION
from judge.errors import UsageError, did_you_mean
from judge.storage import locations
from judge.storage.decoding import decoded
from judge.storage.problem_folders import LIBRARY_CHECKER_INFO, is_library_checker, is_problem

ZIP_SUFFIXES = (".zip", ".kpp")
PACKAGE_FOLDERS = ("data/secret", "data/sample", "problem_statement", "statement", "submissions")


def is_zip(path: Path) -> bool:
    return path.suffix.lower() in ZIP_SUFFIXES and os.path.isfile(path)


def problem_id(path: Path) -> str:
    return path.stem if is_zip(path) else path.name


def is_package(folder: Path) -> bool:
    """Whether it is laid out as an ICPC package, and lacks the title that our own format needs."""
    if not any(os.path.isdir(f"{folder}/{name}") for name in PACKAGE_FOLDERS):
        return False
    return peek(folder, "title") is None


def may_include_files(path: Path) -> bool:
    """Whether the problem may add files of its own to a submission, as a package can."""
    return is_zip(path) or (is_problem(path) and is_package(path))


def peek(folder: Path, key: str) -> str | None:
    """What follows the key on its line. A guess, long before YAML is loaded."""
    if not os.path.isfile(folder / DEFINITION):
        return None
    with open(folder / DEFINITION, "rb") as file:
        text = decoded(file.read(1 << 22))
    found = re.search(rf"(?im)^[^\w#\n]{{0,9}}{key}[\"' ]*:(.*)", text)
    return found and found[1]


def search_path(chosen: str | Path | None = None) -> list[Path]:
    """The folders in which ids are looked up, in order."""
    folders = [Path("problems"), locations.bundled("problems")]
    if first := chosen or os.environ.get("JUDGE_PROBLEMS"):
        if not Path(first).expanduser().is_dir():
            origin = "--problems" if chosen else "JUDGE_PROBLEMS"
            raise UsageError(f"{origin} names {first}, which is not a folder. Correct or drop it.")
        folders.insert(0, Path(first).expanduser())
    return folders


def chosen_folders(search: Sequence[Path]) -> Sequence[Path]:
    """Those that come before the two usual ones."""
    return search[:-2]


def with_own_folder(search: Sequence[Path], own: Path) -> list[Path]:
    """`own` comes after a folder that the user chose, and before the usual ones."""
    chosen = chosen_folders(search)
    return [*chosen, own, *search[len(chosen) :]]


def all_problems(folders: Sequence[Path]) -> dict[str, Path]:
    """Every id with its folder or zip. An earlier folder's problem hides a later one's."""
    found: dict[str, Path] = {}
    for folder in reversed(folders):
        found |= {path.stem: path for path in folder.glob("[!.]*") if _is_zipped_problem(path)}
        found |= {path.name: path for path in _library_checker_problems(folder)}
        found |= {it.parent.name: it.parent for it in folder.glob(f"[!.]*/{DEFINITION}")}
    return found


def _library_checker_problems(folder: Path) -> list[Path]:
    """Its repository files them by subject, beside the broken ones that test its own scripts."""
    subjects = [folder]
    if os.path.isfile(folder / "common/testlib.h"):
        subjects += [it for it in folder.glob("[!.]*") if it.name != "test"]
    infos = (info for it in subjects for info in it.glob(f"[!.]*/{LIBRARY_CHECKER_INFO}"))
    return [info.parent for info in infos if is_library_checker(info.parent)]


def _is_zipped_problem(path: Path) -> bool:
    if not is_zip(path):
        return False
    from judge.problem.zipped import holds_problem

    return holds_problem(path)


def own_problems(folders: Sequence[Path]) -> list[Path]:
    """The problems of the first folder that has any."""
    found = next(filter(None, (all_problems([folder]) for folder in folders)))
    return [Path(os.path.abspath(found[name])) for name in sorted(found)]


def _candidates(typed: Path, folders: Sequence[Path], base: Path) -> Iterator[Path]:
    yield base / typed
    for folder in folders:
        yield folder / typed
        if os.path.isfile(folder / "common/testlib.h"):
            yield from (it for it in _library_checker_problems(folder) if it.name == str(typed))


def problem_around(file: Path) -> Path | None:
    """The problem that a source lies in, or that lies beside it under the same name."""
    file = Path(os.path.abspath(file))
    places = [file.parent, file.parent / file.stem]
    if file.parent.name == "solutions":
        places.append(file.parent.parent)
    return next(filter(is_problem, places), None)


def find_problem(name: str | Path, folders: Sequence[Path], base: Path = Path()) -> Path:
    """`name` is a path from `base`, or an id."""
    is_definition = Path(name).name in (DEFINITION, LIBRARY_CHECKER_INFO)
    typed = Path(name).parent if is_definition else Path(name)
    for candidate in _candidates(typed, folders, base):
        if is_problem(candidate):
            return Path(os.path.abspath(candidate))
        for suffix in "", *ZIP_SUFFIXES:
            path = Path(f"{candidate}{suffix}")
            if _is_zipped_problem(path) if suffix else is_zip(path):
                return Path(os.path.abspath(path))
    if os.path.isfile(base / typed):
        raise UsageError(
            f"{name} is a file, not a problem. Name the problem first, by id, folder or zip."
        )
    if os.path.isdir(base / typed) and all_problems([base / typed]):
        raise UsageError(f"{name} holds several problems. Name one, or use --problems {name}.")
    if os.path.isdir(base / typed):
        from judge.problem.loose.pairs import pairs_in_place_of_definition

        pairs_in_place_of_definition(base / typed, f"The folder {name}")
        return Path(os.path.abspath(base / typed))
    suggestion = did_you_mean(typed.name, all_problems(folders))
    raise UsageError(f"There is no problem '{name}'.{suggestion} `judge list` shows them all.")
