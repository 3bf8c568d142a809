"""A problem set: a title, and problems in sections."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from judge.core.definition import Markdown, Points, Title
from judge.core.file_names import DEFINITION
from judge.core.findings import BrokenProblem, Finding
from judge.errors import UsageError, did_you_mean
from judge.problem.search import (
    all_problems,
    chosen_folders,
    find_problem,
    is_zip,
    problem_id,
    with_own_folder,
)
from judge.text.typed_yaml import read_yaml

LanguageTag = Annotated[
    str, Meta(pattern=r"^[A-Za-z]{2,3}(-\w+)*$", description="a language tag such as en or zh-Hans")
]


class SectionEntry(Struct, frozen=True):
    title: Title
    problems: list[str]
    introduction: Markdown = ""


class SetFile(Struct, frozen=True):
    title: Title
    introduction: Markdown = ""
    language: LanguageTag = "en"
    problems: list[str] = []
    sections: list[SectionEntry] = []
    weights: dict[str, Points] = {}


class Part(NamedTuple):
    title: str  # empty for the problems that no section claims
    folders: list[Path]
    introduction: str = ""
    line: int = 0  # of the introduction


class ProblemSet(NamedTuple):
    title: str
    parts: list[Part]
    weights: dict[str, float]
    file: Path | None = None
    introduction: str = ""
    line: int = 0
    language: str = "en"

    @property
    def folders(self) -> list[Path]:
        return [folder for part in self.parts for folder in part.folders]


def load_set(name: str | None, search: Sequence[Path]) -> ProblemSet:
    """`name` is a file, or NAME.yaml in a folder of `search`.

    None means the problems of the folder that the user chose, or else every problem found.
    """
    if name is None:
        folders = chosen_folders(search) or search
        if not (found := sorted(all_problems(folders).items())):
            raise UsageError(f"{folders[0]} holds no problems. Name the folder that they lie in.")
        return ProblemSet("Problems", [Part("", [path.absolute() for _, path in found])], {})
    file = _find(name, search)
    if file.name == DEFINITION:
        raise UsageError(f"{name} is a problem, not a set. List it under a set's 'problems'.")
    findings: list[Finding] = []
    entry, lines = read_yaml(file, SetFile, findings)
    by_id: dict[str, Path] = {}
    own_first = with_own_folder(search, file.parent / "problems")

    def resolved(names: Sequence[str], path: str) -> list[Path]:
        folders: list[Path] = []
        for place, typed in enumerate(names):
            try:
                folder = find_problem(typed, own_first, file.parent)
                name = problem_id(folder)
                if by_id.setdefault(name, folder) != folder or folder in folders:
                    raise UsageError(f"The id {name} is listed twice. Keep or rename one.")
                folders.append(folder)
            except UsageError as error:
                findings.append(Finding(file, lines[f"{path}.{place}"], str(error)))
        return folders

    parts = [
        Part(
            section.title,
            resolved(section.problems, f"sections.{place}.problems"),
            section.introduction,
            lines.get(f"sections.{place}.introduction", 0),
        )
        for place, section in enumerate(entry.sections)
    ]
    claimed = [folder for part in parts for folder in part.folders]
    if len(set(claimed)) < len(claimed):
        twice = next(problem_id(folder) for folder in claimed if claimed.count(folder) > 1)
        findings.append(Finding(file, lines["sections"], f"{twice} is in two sections. Keep one."))
    if loose := [it for it in resolved(entry.problems, "problems") if it not in claimed]:
        parts.insert(0, Part("", loose))
    for key in sorted(entry.weights.keys() - by_id.keys()):
        message = f"'{key}' has a weight but is not in the set.{did_you_mean(key, by_id)}"
        findings.append(Finding(file, lines[f"weights.{key}"], message))
    if not by_id and not findings:
        findings.append(Finding(file, None, "the set is empty. List ids under 'problems'."))
    if findings:
        raise BrokenProblem(*findings)
    introduction = entry.introduction, lines.get("introduction", 0)
    return ProblemSet(entry.title, parts, entry.weights, file, *introduction, entry.language)


def _find(name: str, search: Sequence[Path]) -> Path:
    for candidate in Path(name), *(folder / f"{name}.yaml" for folder in search):
        if os.path.isfile(candidate) and not is_zip(candidate):
            return Path(os.path.abspath(candidate))
    if os.path.exists(name):
        raise UsageError(f"{name} is a folder or zip, not a set. Name the set's YAML file first.")
    known = sorted({file.stem for folder in search for file in folder.glob("*.yaml")})
    raise UsageError(
        f"There is no set '{name}'.{did_you_mean(name, known)} "
        f"Name a YAML file, or one of: {', '.join(known)}."
    )
