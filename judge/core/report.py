"""The result of judging, with everything that any view of it needs."""

from msgspec import Struct

from judge.core.verdict import Verdict


class Excerpt(Struct, frozen=True):
    """A few lines of a file, with long ones clipped. The text is not yet safe for a terminal."""

    lines: tuple[str, ...]
    first_line: int = 1
    marked_line: int | None = None  # where the first difference is
    continues: bool = False


class Failure(Struct, frozen=True):
    input: Excerpt
    expected: Excerpt
    output: Excerpt
    stderr: str
    transcript: tuple[str, ...] = ()  # of a dialogue: "< " is the judge and "> " the program
    call: str | None = None  # in a function problem, the input as a call, with long values clipped


class TestResult(Struct, frozen=True):
    name: str
    group: str
    verdict: Verdict
    cpu_seconds: float
    memory_mib: float
    message: str = ""
    failure: Failure | None = None
    score: float | None = None  # if a package's checker gives one


class Run(Struct, frozen=True):
    """One test in full, for those who show or study more than an excerpt."""

    result: TestResult
    input: str
    expected: str
    output: str  # for an interactive problem, the dialogue
    stderr: str


class GroupResult(Struct, frozen=True):
    name: str
    verdict: Verdict | None  # None if a package's rules skip it
    score: float
    max_score: float
    test_count: int  # with those that were not run


class Counterexample(Struct, frozen=True):
    input: str
    expected: str
    output: str  # for an interactive problem, the dialogue
    verdict: Verdict
    message: str
    failure: Failure | None
    test: str | None = None  # its name, if it is one of the problem's own
    saved_as: str | None = None

    @classmethod
    def of(cls, run: Run, test: str | None = None) -> "Counterexample":
        result = run.result
        return cls(
            run.input,
            run.expected,
            run.output,
            result.verdict,
            result.message,
            result.failure,
            test,
        )


class GrowthPoint(Struct, frozen=True):
    test: str
    input_bytes: int
    cpu_seconds: float
    is_too_slow: bool
    reference_seconds: float


class Cause(Struct, frozen=True):
    """What is wrong, and where. docs/explanations.md lists the kinds."""

    kind: str
    line: int | None
    message: str


class CitedLine(Struct, frozen=True):
    place: str  # such as "line 12", or in a notebook "cell 3, line 2"
    text: str


class Mend(Struct, frozen=True):
    """A small edit with which every test passes."""

    lines: tuple[int, ...]  # of the learner's source
    source: str  # the whole mended program


class Report(Struct, frozen=True):
    problem: str
    title: str
    file: str
    language: str
    language_name: str
    verdict: Verdict
    message: str
    score: float
    max_score: float
    time_limit_seconds: float
    memory_limit_mib: int
    confined: bool
    why_unconfined: str | None
    has_several_answers: bool
    is_interactive: bool
    groups: tuple[GroupResult, ...]
    tests: tuple[TestResult, ...]
    counterexample: Counterexample | None = None
    hint: str | None = None
    growth: tuple[GrowthPoint, ...] = ()
    note: str | None = None  # of the diagnosis
    grader_verdict: Verdict | None = None  # a package's own, which may be AC for part of the score
    remarks: tuple[str, ...] = ()  # on how it was judged
    causes: tuple[Cause, ...] = ()  # the most likely first
    cited_lines: dict[int, CitedLine] = {}  # those that the causes name
    mend: Mend | None = None

    def groups_with_tests(self) -> list[tuple[GroupResult, list[TestResult]]]:
        tests: dict[str, list[TestResult]] = {group.name: [] for group in self.groups}
        for test in self.tests:
            tests[test.group].append(test)
        return [(group, tests[group.name]) for group in self.groups]

    @property
    def first_failure(self) -> TestResult | None:
        """The test that decided the verdict."""
        failures = (test for test in self.tests if test.verdict is not Verdict.AC)
        return next((test for test in failures if test.verdict is self.verdict), None)
