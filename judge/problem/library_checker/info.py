"""What a problem's info.toml and hash.json say."""

import tomllib
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from judge.core.definition import MAX_TESTS, Definition, ProblemLimits, Seconds, Title
from judge.core.findings import BrokenProblem, Finding
from judge.core.verdict import Verdict
from judge.problem.icpc.files import checked, text_of_file
from judge.storage.problem_folders import LIBRARY_CHECKER_INFO

HASHES = "hash.json"
MEMORY_MIB, OUTPUT_MIB = 1024, 256
FileName = Annotated[str, Meta(pattern=r"^\w[\w.-]*(/\w[\w.-]*)*$")]


class Batch(Struct, frozen=True):
    """Tests from one generator, or written ones whose names start alike."""

    name: FileName
    number: Annotated[int, Meta(ge=0, le=MAX_TESTS)]


class ListedSolution(Struct, frozen=True):
    name: FileName
    expect: Verdict = Verdict.AC  # on at least one test
    allow_wa: bool = False
    allow_re: bool = False
    allow_tle: bool = False
    function: bool = False  # it is linked with grader/grader.cpp

    @property
    def permitted(self) -> list[Verdict]:
        allows = {Verdict.WA: self.allow_wa, Verdict.RE: self.allow_re, Verdict.TLE: self.allow_tle}
        return list(dict.fromkeys([Verdict.AC, self.expect, *filter(allows.get, allows)]))


class Info(Struct, frozen=True):
    title: Title
    timelimit: Seconds
    tests: list[Batch]
    solutions: list[ListedSolution] = []
    params: dict[str, int | float | str] = {}
    checker: FileName = "checker.cpp"
    verifier: FileName = "verifier.cpp"


def read_info(folder: Path) -> Info:
    file = folder / LIBRARY_CHECKER_INFO
    try:
        return msgspec.convert(tomllib.loads(text_of_file(folder, file)), Info)
    except (ValueError, RecursionError) as error:
        raise BrokenProblem(Finding(file, None, f"cannot be read: {error}. Mend it.")) from None


def summary(folder: Path, info: Info) -> Definition:
    """Its tag is the folder that it is filed under."""
    tags = [folder.parent.name] if (folder.parent.parent / "common").is_dir() else []
    limits = ProblemLimits(info.timelimit, MEMORY_MIB, OUTPUT_MIB)
    return Definition(info.title, "", tags=tags, limits=limits)


def read_hashes(folder: Path) -> dict[str, str]:
    """The SHA-256 of each NAME.in and NAME.out."""
    if not (file := checked(folder, folder / HASHES)).is_file():
        raise BrokenProblem(Finding(file, None, "is missing. Write it with `generate.py --dev`."))
    try:
        return msgspec.json.decode(text_of_file(folder, file), type=dict[str, str])
    except msgspec.DecodeError as error:
        raise BrokenProblem(Finding(file, None, f"cannot be read: {error}. Mend it.")) from None
