"""Finds a problem's folder from what the user typed."""

import os
from collections.abc import Sequence
from pathlib import Path

from judge import locations
from judge.errors import UsageError, did_you_mean

DEFINITION = "problem.yaml"


def search_path(chosen: str | Path | None = None) -> list[Path]:
    """The folders in which ids are looked up, in order."""
    folders = [Path("problems"), locations.bundled("problems")]
    if first := chosen or os.environ.get("JUDGE_PROBLEMS"):
        if not Path(first).expanduser().is_dir():
            origin = "--problems" if chosen else "JUDGE_PROBLEMS"
            raise UsageError(f"{origin} names {first}, which is not a folder. Correct or drop it.")
        folders.insert(0, Path(first).expanduser())
    return folders


def all_problems(folders: Sequence[Path]) -> dict[str, Path]:
    """Every id with its folder. An earlier folder's problem hides a later one's."""
    return {
        definition.parent.name: definition.parent
        for folder in reversed(folders)
        for definition in folder.glob(f"[!.]*/{DEFINITION}")
    }


def own_problems(folders: Sequence[Path]) -> list[Path]:
    """The problems of the first folder that has any."""
    found = next(filter(None, (all_problems([folder]) for folder in folders)))
    return [Path(os.path.abspath(found[name])) for name in sorted(found)]


def find_problem(name: str | Path, folders: Sequence[Path], base: Path = Path()) -> Path:
    """`name` is a path from `base`, or an id."""
    typed = Path(name).parent if Path(name).name == DEFINITION else Path(name)
    for candidate in base / typed, *(folder / typed for folder in folders):
        if os.path.isfile(candidate / DEFINITION):
            return Path(os.path.abspath(candidate))
    if os.path.isfile(base / typed):
        raise UsageError(
            f"{name} is a file, not a problem. Name the problem first, by id or folder."
        )
    if os.path.isdir(base / typed):
        raise UsageError(f"The folder {name} has no {DEFINITION}. A problem needs one, so named.")
    suggestion = did_you_mean(typed.name, all_problems(folders))
    raise UsageError(f"There is no problem '{name}'.{suggestion} `judge list` shows them all.")
