"""A problem as the engine sees it, whichever format it came from."""

import hashlib
from pathlib import Path
from typing import Any

from msgspec import Struct

from judge.findings import Finding
from judge.problem.schema import Definition
from judge.problem.search import DEFINITION
from judge.source import Source


class Generated(Struct, frozen=True):
    """One call of a generator. It is the test's whole recipe, and what its seed is made from."""

    generator: str
    args: dict[str, Any]
    as_typed: dict[str, str]  # for parameters annotated `str`: 1.10 is then not 1.1
    repeat: int

    @property
    def seed(self) -> str:
        """Changing this would change the tests of every problem that anyone has written."""
        return hashlib.sha256(ascii((self.generator, self.args, self.repeat)).encode()).hexdigest()


class Test(Struct, frozen=True):
    name: str
    group: str
    input: str | Path | Generated
    answer: str | Path | None  # None is written by the reference
    line: int | None = None  # in the definition


class Group(Struct, frozen=True):
    name: str
    points: float
    tests: tuple[Test, ...]
    note: str = ""


class Problem(Struct, frozen=True):
    id: str
    folder: Path
    definition: Definition
    lines: dict[str, int]  # of the definition's keys, by dotted path
    groups: tuple[Group, ...]
    generators: Source | None
    validator: Source | None
    checker: Source | None
    interactor: Source | None
    picture: Source | None
    reference: Source | None

    @property
    def tests(self) -> list[Test]:
        return [test for group in self.groups for test in group.tests]

    @property
    def can_answer(self) -> bool:
        """Whether an input with no written answer can be judged."""
        return bool(self.reference or self.interactor)

    def finding(self, line: int | None, message: str) -> Finding:
        return Finding(self.folder / DEFINITION, line, message)

    def finding_at(self, test: Test, message: str) -> Finding:
        if isinstance(test.input, Path):
            return Finding(test.input, None, message)
        return self.finding(test.line, message)
