"""A problem as the engine sees it, whichever format it came from."""

import hashlib
import math
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Any

from msgspec import Struct

from judge.core.definition import Definition
from judge.core.findings import Finding
from judge.core.source import Source
from judge.kit.tokens import Rules

DEFINITION = "problem.yaml"
FULL_SCORE = 100.0


class Generated(Struct, frozen=True):
    """One call of a generator. It is the test's whole recipe, and what its seed is made from."""

    generator: str
    args: dict[str, Any] | list[str]
    as_typed: dict[str, str]  # for parameters annotated `str`: 1.10 is then not 1.1
    repeat: int

    @property
    def seed(self) -> str:
        """Changing this would change the tests of every problem that anyone has written."""
        return hashlib.sha256(ascii((self.generator, self.args, self.repeat)).encode()).hexdigest()


class CheckerScore(StrEnum):
    """Whether a checker gives a test its score."""

    FORBIDDEN = "forbidden"
    IGNORED = "ignored"
    OPTIONAL = "optional"  # up to the score for accepting, or as a share of it
    REQUIRED = "required"


class Settings(Struct, frozen=True):
    """What a package may set for each test."""

    arguments: tuple[str, ...] = ()  # of the submission
    files: Path | None = None  # copied into its working folder
    rules: Rules | None = None  # in place of the definition's
    checker_flags: tuple[str, ...] = ()
    validator_flags: tuple[tuple[str, tuple[str, ...]], ...] = ()  # by name; "" stands for all
    accept_score: float = 1
    reject_score: float = 0
    checker_score: CheckerScore = CheckerScore.FORBIDDEN


class Test(Struct, frozen=True):
    name: str
    group: str
    input: str | Path | Generated
    answer: str | Path | None  # None is written by the reference
    line: int | None = None  # in the definition
    is_sample: bool = False
    settings: Settings = Settings()
    same_as: str | None = None  # an earlier test that this is only a link to
    hint: str = ""

    @property
    def file_name(self) -> str:
        return self.name.replace("/", "-")


class VerdictRule(StrEnum):
    FIRST_ERROR = "first_error"
    WORST_ERROR = "worst_error"
    ALWAYS_ACCEPT = "always_accept"


class ScoreRule(StrEnum):
    ALL_OR_NOTHING = "pass-fail"
    SUM = "sum"
    AVERAGE = "avg"
    MIN = "min"
    MAX = "max"


class Grading(Struct, frozen=True):
    """How a group's result follows from its members'."""

    score: ScoreRule = ScoreRule.ALL_OR_NOTHING
    verdict: VerdictRule = VerdictRule.FIRST_ERROR
    accepts_any: bool = False  # one accepted member is enough
    goes_on: bool = False  # after a member fails
    counts: bool = True  # towards the group that holds it
    requires: tuple[str, ...] = ()  # earlier groups, which must pass for this one to be run
    bounds: tuple[float, float] = (-math.inf, math.inf)


class Group(Struct, frozen=True):
    name: str
    points: float  # full marks; 0 if there is no such thing
    members: "tuple[Test | Group, ...]"
    note: str = ""
    grading: Grading = Grading()

    @property
    def tests(self) -> list[Test]:
        """Its own, without those of its subgroups."""
        return [member for member in self.members if isinstance(member, Test)]

    def walk(self) -> "Iterator[Test | Group]":
        """The group and all that is in it, in order."""
        yield self
        for member in self.members:
            yield from member.walk() if isinstance(member, Group) else (member,)


class Convention(StrEnum):
    """How a problem's own program is called, and how it answers."""

    KIT = "kit"  # a Python function
    ICPC = "icpc"
    TESTLIB = "testlib"


class JuryCode(Struct, frozen=True):
    file: Path
    source: Source
    convention: Convention = Convention.KIT


class Measuring(Struct, frozen=True):
    """How the time limit follows from the accepted submissions."""

    multiplier: float
    resolution: float


class Package(Struct, frozen=True):
    """What only an ICPC package has."""

    is_legacy: bool
    is_scoring: bool
    measuring: Measuring | None  # None if it states its time limit
    safety_margin: float
    was_timed_on_pypy: bool
    constants: dict[str, str]
    languages: tuple[str, ...]  # the codes of those allowed; empty for all
    code_bytes: int | None
    notes: tuple[str, ...]  # on what was passed over


class Problem(Struct, frozen=True):
    id: str
    folder: Path
    definition: Definition
    root: Group
    lines: dict[str, int] = {}  # of the definition's keys, by dotted path
    generators: JuryCode | None = None
    generator_programs: dict[str, JuryCode] = {}
    validators: tuple[JuryCode, ...] = ()
    checkers: tuple[JuryCode, ...] = ()  # all must accept
    interactor: JuryCode | None = None
    picture: JuryCode | None = None
    reference: Source | None = None
    package: Package | None = None
    statement_file: Path | None = None  # if it is not the definition
    downloads: tuple[Path, ...] = ()

    @property
    def tests(self) -> list[Test]:
        return [it for it in self.root.walk() if isinstance(it, Test)]

    @property
    def groups(self) -> list[Group]:
        """Those that hold tests."""
        return [it for it in self.root.walk() if isinstance(it, Group) and it.tests]

    @property
    def can_answer(self) -> bool:
        """Whether an input with no written answer can be judged."""
        # A package's checker may want anything in the answer file, not just a right output.
        return bool(self.interactor or (self.reference and not (self.package and self.checkers)))

    @property
    def text_file(self) -> Path:
        """Figures are named from its folder."""
        return self.statement_file or self.folder / DEFINITION

    def can_generate(self, generator: str) -> bool:
        return generator in self.generator_programs or bool(
            self.generators and "." not in generator
        )

    def finding(self, line: int | None, message: str) -> Finding:
        return Finding(self.folder / DEFINITION, line, message)

    def finding_at(self, test: Test, message: str) -> Finding:
        if isinstance(test.input, Path):
            return Finding(test.input, None, message)
        return self.finding(test.line, message)
