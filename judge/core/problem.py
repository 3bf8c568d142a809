"""A problem as the engine sees it, whichever format it came from."""

import hashlib
import math
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judge.core.definition import Definition
from judge.core.file_names import DEFINITION
from judge.core.findings import Finding
from judge.core.source import Source
from judge.kit.tokens import Rules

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
    is_checked: bool = True  # otherwise any output will do
    is_transient: bool = False  # known to be valid, and not worth a place in the cache
    validated_as: str = ""  # the group that validators are told of

    @property
    def file_name(self) -> str:
        return self.name.replace("/", "-")


class VerdictRule(StrEnum):
    FIRST_ERROR = "first_error"
    WORST_ERROR = "worst_error"
    ALWAYS_ACCEPT = "always_accept"


class ScoreRule(StrEnum):
    ALL_OR_NOTHING = "pass-fail"
    PER_TEST = "per-test"  # an equal share of the points for each member that passes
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

    @property
    def has_partial_credit(self) -> bool:
        return self.grading.score is ScoreRule.PER_TEST and self.points > 0 and len(self.tests) > 1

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
    PLAIN = "plain"  # as people write them for a shell loop: a seed or three files as arguments
    SCRIPT = "script"  # a plain generator in Python, whose draws can be recorded


class JuryCode(Struct, frozen=True):
    file: Path
    source: Source
    convention: Convention = Convention.KIT


class JurySolution(Struct, frozen=True):
    source: Source
    language: str  # its id
    timed_on: frozenset[str] | None = None  # tests that it may fail; None if it must pass them all


class Measuring(Struct, frozen=True):
    """How the time limit follows from the time that some solutions take."""

    multiplier: float
    resolution: float
    solutions: tuple[JurySolution, ...] = ()


class Admission(Struct, frozen=True):
    """What may be submitted, and what is added to it."""

    languages: tuple[str, ...] = ()  # ids; empty for all
    code_bytes: int | None = None
    included: dict[str, dict[str, bytes]] = {}  # files by language id; "" stands for the others


class Package(Struct, frozen=True):
    """What it takes to read and check the rest of an ICPC package. Judging needs none of it."""

    is_legacy: bool
    is_scoring: bool
    safety_margin: float
    constants: dict[str, str]
    checker_flags: tuple[str, ...]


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
    reference_writes_answers: bool = True
    measuring: Measuring | None = None  # None if the definition's time limit holds
    was_timed_on_pypy: bool = False
    admission: Admission = Admission()
    starters: dict[str, str] = {}  # by language id; "" stands for the others
    starter_files: tuple[Path, ...] = ()  # where those of our own format come from
    is_foreign: bool = False  # its programs are strangers', which run only under confinement
    is_loose: bool = False  # it is only some samples, with no definition of its own
    is_improvised: bool = False  # the user gave its generator or its reference, and may have erred
    sample_prefix: Path | None = None  # if a failing input is saved as a sample, its name's start
    keeps_encoding: bool = False  # its test files reach programs in whichever they have
    has_own_grader: bool = False  # whose verdict may be AC although a test fails
    full_marks_are_accepted: bool = False  # even if a test that earns nothing fails
    definition_name: str = DEFINITION
    tests_folder: str = "tests"
    solutions_folder: str = "solutions"
    notes: tuple[str, ...] = ()  # on what its loader passed over
    remarks: tuple[str, ...] = ()  # to be told with any verdict
    package: Package | None = None
    statement_file: Path | None = None  # if it is not the definition
    downloads: tuple[Path, ...] = ()
    credits: tuple[tuple[str, str], ...] = ()  # such as ("Author", a name)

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
        if self.interactor and not (self.checkers and any(it.answer for it in self.tests)):
            return True
        return bool(self.reference and self.reference_writes_answers)

    @property
    def is_answered_by_dialogue(self) -> bool:
        """Whether an answer is what the interactor writes for the checker about the reference."""
        return bool(self.interactor and self.checkers and self.reference)

    @property
    def text_file(self) -> Path:
        """Figures are named from its folder."""
        return self.statement_file or self.folder / DEFINITION

    def with_time_limit(self, seconds: float) -> "Problem":
        limits = replace(self.definition.limits, time=seconds)
        return replace(self, definition=replace(self.definition, limits=limits), measuring=None)

    def test_of(self, test_input: str | Path, name: str, group: str) -> Test:
        """An input from elsewhere. It is judged like the last test, whose rules are the loosest."""
        last = next(reversed(self.groups), None)
        settings = replace(last.tests[-1].settings, files=None) if last else Settings()
        return Test(name, group, test_input, None, settings=settings)

    def can_generate(self, generator: str) -> bool:
        return generator in self.generator_programs or bool(
            self.generators and "." not in generator
        )

    def finding(self, line: int | None, message: str) -> Finding:
        return Finding(self.folder / self.definition_name, line, message)

    def finding_at(self, test: Test, message: str) -> Finding:
        if isinstance(test.input, Path):
            return Finding(test.input, None, message)
        return self.finding(test.line, message)
