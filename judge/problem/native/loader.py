"""Reads a problem folder in the judge's own format."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from judge.core.cells import is_notebook_name
from judge.core.definition import (
    MAX_TESTS,
    Credit,
    Definition,
    GeneratorCall,
    GroupEntry,
    Layout,
    TestEntry,
)
from judge.core.file_names import DEFINITION
from judge.core.findings import BrokenProblem, Finding
from judge.core.problem import (
    FULL_SCORE,
    Convention,
    Generated,
    Grading,
    Group,
    JuryCode,
    Problem,
    ScoreRule,
    Test,
)
from judge.core.source import Driver, Source
from judge.errors import UsageError, did_you_mean
from judge.languages.choose import language_of, languages_by_suffix
from judge.languages.projects import read_program
from judge.problem.native.sharing import read_with_helpers
from judge.problem.native.test_files import FileIndex, list_test_files
from judge.storage.sources import as_utf8, read_source
from judge.text.typed_yaml import Null, Unquoted, read_yaml

if TYPE_CHECKING:
    from judge.kit.values.signature import Signature

SAMPLES, LOOSE_TESTS = "samples", "tests"
NO_TESTS = "the problem has no tests. Add tests/1.in and tests/1.ans, or groups."
SUGGESTIONS = 20  # each compares a name with every file's


def load_native(folder: Path, findings: list[Finding]) -> Problem:
    return _Loader(folder, findings).load()


def read_solution(folder: Path, file: str) -> Source:
    path = folder / "solutions" / file.removeprefix("solutions/")
    if is_notebook_name(path.name):
        return read_program(path)._replace(name=f"{path.stem}.py")
    return read_with_helpers(path, folder)


def generator_call(call: GeneratorCall | TestEntry, repeat: int) -> Generated:
    assert call.generator
    if isinstance(call.args, list):
        return Generated(call.generator, call.args, {}, repeat)
    args = dict(sorted(call.args.items()))
    as_typed = {name: str(value) for name, value in args.items() if isinstance(value, Unquoted)}
    return Generated(call.generator, _interpreted(args), as_typed, repeat)


def _interpreted(value: Any) -> Any:
    """Unquoted plain numbers, true and false become what they look like. `010` and `NO` do not."""
    if isinstance(value, dict):
        return {key: _interpreted(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_interpreted(item) for item in value]
    if not isinstance(value, Unquoted):
        return value
    if number := re.fullmatch(r"[-+]?(?:0|[1-9](?:_?[0-9]){0,999})(\.[0-9]*)?([eE].+)?", value):
        try:
            return float(value) if any(number.groups()) else int(value)
        except ValueError:
            return str(value)
    return {"true": True, "false": False}.get(value.lower(), str(value))


def _without_nulls(entry: TestEntry, has_reference: bool) -> TestEntry:
    """`null` is a test's text only where the test cannot do without that key."""

    def settled(text: str | None, is_needed: bool) -> str | None:
        if isinstance(text, Null):
            return text.value if is_needed else None
        return text

    names_file = entry.file is not None and not isinstance(entry.file, Null)
    test_input = settled(entry.input, is_needed=not (entry.generator or names_file))
    is_inline = test_input is not None
    return replace(
        entry,
        input=test_input,
        file=settled(entry.file, is_needed=not (entry.generator or is_inline)),
        output=settled(entry.output, is_needed=is_inline and not has_reference),
    )


class _Loader:
    def __init__(self, folder: Path, findings: list[Finding]) -> None:
        self.folder = folder
        self.findings = findings
        self.definition, self.lines = read_yaml(folder / DEFINITION, Definition, self.findings)
        self.signature = self._signature()
        self.entries = {name.lower(): folder / name for name in sorted(os.listdir(folder))}
        self.interactor = self._program("interactor")
        self.files = list_test_files(self.entries.get("tests", folder / "tests"), self.findings)
        self.unclaimed = dict.fromkeys(self.files)
        self.index = FileIndex(self.files)
        self.has_points = any(group.points is not None for group in self.definition.groups)
        self.repeats: Counter[str] = Counter()
        self.test_count = 0

    def load(self) -> Problem:
        groups = self._groups()
        scoring = Grading(ScoreRule.SUM, goes_on=True)
        reference = self._reference()
        starter_files = tuple(self._files_for("starter"))
        problem = Problem(
            id=self.folder.name,
            folder=self.folder,
            definition=self.definition,
            root=Group("", sum(group.points for group in groups), groups, grading=scoring),
            lines=self.lines,
            generators=self._code(self.entries.get("generators.py"))
            or self._in_reference(reference),
            generator_programs=self._generator_programs(),
            validators=tuple(filter(None, [self._program("validator")])),
            checkers=tuple(filter(None, [self._program("checker")])),
            interactor=self.interactor,
            picture=self._code(self.entries.get("picture.py")),
            reference=reference,
            starters=self._starters(starter_files),
            starter_files=starter_files,
        )
        self._check_tests(problem)
        self._check_named_files()
        if self.definition.function:
            self._check_function_programs(problem)
        if (
            problem.checkers
            and problem.interactor
            and problem.interactor.convention is Convention.KIT
        ):
            interactor, checker = problem.interactor.file.name, problem.checkers[0].file.name
            self._note("", f"{interactor} judges the program, so {checker} is unused. Delete one.")
        referee = problem.interactor or next(iter(problem.checkers), None)
        if referee and self.definition.checker.layout is Layout.EXACT:
            message = f"{referee.file.name} judges the output, so 'layout' is unused. Remove one."
            self._note("checker.layout", message)
        return problem

    def _groups(self) -> tuple[Group, ...]:
        entries = self.definition.groups
        groups = [self._group(entry, f"groups.{place}") for place, entry in enumerate(entries)]
        self._count(len(self.unclaimed) + len(self.definition.samples))
        if self.unclaimed:
            tests = [self._file_test(name, LOOSE_TESTS) for name in self.unclaimed]
            groups.append(self._group_of(LOOSE_TESTS, 0 if groups else FULL_SCORE, tests))
        if samples := list(self._samples()):
            groups.insert(0, self._group_of(SAMPLES, 0 if groups else FULL_SCORE, samples))
        for name, uses in Counter(group.name for group in groups).items():
            if uses > 1:
                self._note("groups", f"two groups are called '{name}'. Rename one.")
        return tuple(groups)

    def _samples(self) -> Iterator[Test]:
        for place, sample in enumerate(self.definition.samples):
            line = self.lines[path := f"samples.{place}"]
            needed = "dialogue" if self.interactor else "output"
            if f"{path}.{needed}" not in self.lines:
                remedy = "Add it, or let the reference write it: judge verify --fill-samples"
                self._note(path, f"sample {place + 1} lacks the key '{needed}'. {remedy}")
            yield Test(
                f"sample-{place + 1}", SAMPLES, self._plain(sample.input), sample.output, line, True
            )

    def _group(self, entry: GroupEntry, path: str) -> Group:
        tests: list[Test] = []
        for place, item in enumerate(entry.tests):
            item = _without_nulls(item, has_reference=bool(self.definition.solutions))
            added = list(self._tests(item, entry.name, len(tests) + 1, f"{path}.tests.{place}"))
            self._count(len(added))
            tests += added
        if not entry.tests:
            self._note(path, f"the group '{entry.name}' has no tests. Add some or remove it.")
        if entry.points is None and self.has_points:
            self._note(path, f"the group '{entry.name}' has no points. Give all groups or none.")
        points = FULL_SCORE / len(self.definition.groups) if entry.points is None else entry.points
        return self._group_of(entry.name, points, tests, entry.note, entry.credit)

    def _group_of(
        self,
        name: str,
        points: float,
        tests: list[Test],
        note: str = "",
        credit: Credit | None = None,
    ) -> Group:
        is_per_test = (credit or self.definition.credit) is Credit.PER_TEST
        grading = Grading(ScoreRule.PER_TEST, goes_on=True) if is_per_test else Grading()
        members = tuple(replace(test, validated_as=name) for test in tests)
        return Group(name, points, members, note, grading)

    def _tests(self, entry: TestEntry, group: str, number: int, path: str) -> Iterator[Test]:
        line = self.lines[path]
        if [entry.generator, entry.file, entry.input].count(None) != 2:
            self._note(path, "a test needs exactly one of 'generator', 'file' and 'input'.")
        elif entry.output is not None and entry.input is None:
            self._note(path, "'output' goes only with 'input'. Remove it.")
        elif entry.generator:
            # Counting across the problem keeps a call that is listed twice from repeating a test.
            call = repr(generator_call(entry, 0))
            first = self.repeats[call]
            self.repeats[call] += entry.count
            for step in range(entry.count):
                recipe = generator_call(entry, first + step)
                yield Test(f"{group}-{number + step}", group, recipe, None, line)
        elif entry.args or entry.count != 1:
            self._note(path, "'args' and 'count' go only with 'generator'. Remove them.")
        elif entry.input is not None:
            yield Test(f"{group}-{number}", group, self._plain(entry.input), entry.output, line)
        elif entry.file is not None:
            yield from self._file_tests(entry.file, group, path)

    def _plain(self, typed: str) -> str:
        """A function's input may be typed as a call. In files, it is a literal on each line."""
        if not self.signature:
            return typed
        from judge.core.calls import as_lines

        return as_lines(self.signature, typed)

    def _file_tests(self, typed: str, group: str, path: str) -> Iterator[Test]:
        pattern = typed.removeprefix("tests/").lower().removesuffix(".in")
        if not (names := self.index.matching(pattern)):
            suggestion = len(self.findings) < SUGGESTIONS and did_you_mean(pattern, self.files)
            remedy = suggestion or " Add one, or correct the name."
            self._note(path, f"no .in file under tests/ matches '{typed}'.{remedy}")
        for name in names:
            self.unclaimed.pop(name, None)
            yield self._file_test(name, group)

    def _file_test(self, name: str, group: str) -> Test:
        return Test(name.replace("/", "-"), group, *self.files[name])

    def _program(self, role: str) -> JuryCode | None:
        """ROLE.py is a function. In any other language it is a program that follows testlib."""
        if function := self.entries.get(f"{role}.py"):
            return self._code(function)
        files = self._files_for(role)
        if len(files) > 1:
            self._note("", f"both {files[0].name} and {files[1].name} are the {role}. Delete one.")
        return self._code(files[0] if files else None, Convention.TESTLIB)

    def _files_for(self, role: str) -> list[Path]:
        names = (name for name in self.entries if name.startswith(f"{role}."))
        return [self.entries[it] for it in names if it.removeprefix(role) in languages_by_suffix()]

    def _starters(self, files: tuple[Path, ...]) -> dict[str, str]:
        starters: dict[str, str] = {}
        for file in files:
            if (language := language_of(file.name)).id in starters:
                self._note("", f"{file.name} is a second starter in {language.name}. Delete one.")
            try:
                text = as_utf8(read_source(file).content).decode()
                starters[language.id] = text.replace("\r\n", "\n")
            except UsageError as error:
                self._note("", str(error))
        return starters

    def _generator_programs(self) -> dict[str, JuryCode]:
        """A generator whose name has a suffix is a program, in generators/ or beside it."""
        calls = {
            f"groups.{group_place}.tests.{place}": entry.generator
            for group_place, group in enumerate(self.definition.groups)
            for place, entry in enumerate(group.tests)
        } | {"stress": self.definition.stress and self.definition.stress.generator}
        programs: dict[str, JuryCode] = {}
        for path, name in calls.items():
            if name and "." in name and name not in programs:
                places = self.folder / "generators" / name, self.folder / name
                if not (file := next(filter(Path.is_file, places), None)):
                    self._note(path, f"there is no generators/{name}. Add it, or correct the name.")
                elif code := self._code(file, Convention.TESTLIB):
                    programs[name] = code
        return programs

    def _code(self, file: Path | None, convention: Convention = Convention.KIT) -> JuryCode | None:
        if not file:
            return None
        try:
            source = read_with_helpers(file, self.folder)
            return JuryCode(file, self._with_signature(source, convention), convention)
        except UsageError as error:
            self._note("", str(error))
            return None

    def _reference(self) -> Source | None:
        if not self.definition.solutions:
            return None
        first = self.definition.solutions[0]
        if first.expect != "AC":
            self._note("solutions.0", "the first solution writes the answers. List a right one.")
        try:
            return self._with_signature(read_solution(self.folder, first.file))
        except UsageError as error:
            self._note("solutions.0", str(error))
            return None

    def _with_signature(self, source: Source, convention: Convention = Convention.KIT) -> Source:
        function = self.definition.function
        is_python = convention is Convention.KIT and source.name.lower().endswith(".py")
        return source._replace(driver=Driver(function)) if function and is_python else source

    def _in_reference(self, reference: Source | None) -> JuryCode | None:
        """A function's file can hold generators too, so that a small problem needs no other."""
        if not (reference and reference.driver):
            return None
        return JuryCode(self.folder / "solutions" / reference.name, reference)

    def _signature(self) -> "Signature | None":
        try:
            return self.definition.signature
        except ValueError as error:
            example = 'function: "def mean(values: list[float]) -> float"'
            self._note("function", f"the signature {error}. Write it as in {example}.")
            raise BrokenProblem(*self.findings) from None

    def _check_function_programs(self, problem: Problem) -> None:
        if problem.interactor:
            name = problem.interactor.file.name
            self._note("function", f"a function has no dialogue. Remove 'function', or {name}.")
        if problem.reference and not problem.reference.driver:
            self._note("solutions.0", "a function's reference must be in Python. List a .py file.")

    def _check_named_files(self) -> None:
        if not (files := self.definition.named_files()):
            return
        if self.definition.function or self.interactor:
            self._note("files", "a function or a dialogue has no use for files. Remove 'files'.")
        elif files.input and files.output and files.input.lower() == files.output.lower():
            self._note("files", "the input and the output have one name. Change either.")

    def _check_tests(self, problem: Problem) -> None:
        tests = problem.tests
        if not tests and not self.findings:
            self._note("", NO_TESTS)
        for name, uses in Counter(test.name for test in tests).items():
            if uses > 1:
                self._note("groups", f"two tests are called '{name}'. List each file only once.")
        calls = [test.input for test in tests if isinstance(test.input, Generated)]
        if any("." not in call.generator for call in calls) and not problem.generators:
            self._note("groups", "tests name generators, but there is no generators.py. Add it.")
        for test in [] if self.definition.solutions or problem.can_answer else tests:
            if test.answer is None and isinstance(test.input, Path):
                message = f"has no answer. Add {test.input.stem}.ans."
                self.findings.append(Finding(test.input, None, message))
            elif test.answer is None:
                self._note("groups", "nothing writes the answers. Add a reference to 'solutions'.")

    def _count(self, tests: int) -> None:
        self.test_count += tests
        if self.test_count > MAX_TESTS:
            self._note("groups", f"there are more than {MAX_TESTS} tests. Remove or merge some.")
            raise BrokenProblem(*self.findings)

    def _note(self, path: str, message: str) -> None:
        line = self.lines.get(path) if path else None
        self.findings.append(Finding(self.folder / DEFINITION, line, message))
