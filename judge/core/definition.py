"""What problem.yaml may say."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta, Struct

from judge.core.running import NamedFiles
from judge.core.source import Driver
from judge.core.verdict import Verdict

if TYPE_CHECKING:
    from judge.kit.values.signature import Signature

MAX_TESTS = 10_000

Markdown = Annotated[str, Meta(description="Markdown, with formulas between dollars")]

# Each description completes "It must be ...", both in errors and in editors.
Name = Annotated[
    str,
    Meta(pattern=r"^\w[\w.-]{0,79}$", description="a short name of letters, digits, _ . and -"),
]
Dotted = Annotated[
    str,
    Meta(pattern=r"^\w+(\.\w+)*$", description="a name as Python spells it, such as numpy.linalg"),
]
FileName = Annotated[
    str,
    Meta(pattern=r"^\w([\w. -]{0,78}\w)?$", description="a file's name alone, such as sum.in"),
]
Title = Annotated[str, Meta(min_length=1, description="text that is not empty")]
Seconds = Annotated[float, Meta(gt=0, le=600, description="CPU seconds, above 0 and up to 600")]
Memory = Annotated[int, Meta(ge=16, le=65536, description="whole MiB, from 16 to 65536")]
Output = Annotated[float, Meta(gt=0, le=1024, description="MiB, above 0 and up to 1024")]
Tolerance = Annotated[
    float, Meta(ge=0, lt=1, description="a small number such as 1e-6, at least 0 and below 1")
]
Points = Annotated[float, Meta(ge=0, le=1e6, description="a number from 0 to 1000000")]
Count = Annotated[int, Meta(ge=1, le=MAX_TESTS, description="a whole number from 1 to 10000")]


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Measure(StrEnum):
    """Which error the tolerance bounds."""

    EITHER = "either"
    ABSOLUTE = "absolute"
    RELATIVE = "relative"


class Layout(StrEnum):
    """Whether the whitespace around an output's values counts."""

    FREE = "free"
    EXACT = "exact"


class Credit(StrEnum):
    """What a group's points are given for."""

    ALL_OR_NOTHING = "all_or_nothing"
    PER_TEST = "per_test"


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class ProblemLimits(Section, frozen=True):
    time: Seconds = 2.0
    memory: Memory = 256
    output: Output = 64.0


class Comparison(Section, frozen=True):
    tolerance: Tolerance | None = None
    measure: Measure = Measure.EITHER
    ignore_case: bool = False
    layout: Layout = Layout.FREE
    free_signs: bool = False  # its own checker accepts either sign, as of an eigenvector


class Imports(Section, frozen=True):
    """Modules, and single functions in them, for programs in Python."""

    allow: list[Dotted] | None = None
    forbid: list[Dotted] = []


class Files(Section, frozen=True):
    """What programs read and write in place of stdin and stdout."""

    input: FileName | None = None
    output: FileName | None = None


class Sample(Section, frozen=True):
    """An interactive problem's sample has a `dialogue` in place of the `output`."""

    input: str
    output: str | None = None
    dialogue: str = ""
    note: Markdown = ""


class GeneratorCall(Section, frozen=True):
    generator: Name
    args: dict[str, Any] | list[str] = {}


class TestEntry(Section, frozen=True):
    """Gives exactly one of `generator`, `file` and `input`."""

    generator: Name | None = None
    args: dict[str, Any] | list[str] = {}
    count: Count = 1
    file: str | None = None
    input: str | None = None
    output: str | None = None


class GroupEntry(Section, frozen=True):
    name: Name
    tests: list[TestEntry]
    points: Points | None = None
    credit: Credit | None = None  # None is the problem's
    note: Markdown = ""


class Solution(Section, frozen=True):
    file: str
    expect: Verdict = Verdict.AC
    groups: dict[str, Verdict] = {}
    hint: str = ""


class Definition(Section, frozen=True):
    title: Title
    statement: Markdown
    function: str = ""
    imports: Imports = Imports()
    difficulty: Difficulty | None = None
    tags: list[str] = []
    input: Markdown = ""
    output: Markdown = ""
    constraints: list[Markdown] = []
    limits: ProblemLimits = ProblemLimits()
    files: Files = Files()
    checker: Comparison = Comparison()
    credit: Credit = Credit.ALL_OR_NOTHING
    samples: list[Sample] = []
    groups: list[GroupEntry] = []
    stress: GeneratorCall | None = None
    solutions: list[Solution] = []
    hints: list[Markdown] = []
    editorial: Markdown = ""

    def named_files(self, are_optional: bool = False) -> NamedFiles | None:
        if self.files == Files():
            return None
        return NamedFiles(self.files.input, self.files.output, are_optional)

    @property
    def driver(self) -> Driver | None:
        allow = None if self.imports.allow is None else tuple(self.imports.allow)
        driver = Driver(self.function, allow, tuple(self.imports.forbid))
        return None if driver == Driver() else driver

    @property
    def signature(self) -> "Signature | None":
        if not self.function:
            return None
        from judge.kit.values.signature import Signature  # which other problems need not load

        return Signature(self.function)
