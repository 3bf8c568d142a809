"""Reads a package into the model. What cannot be judged rightly is refused by name."""

import contextlib
import os
import re
from pathlib import Path

from msgspec.structs import replace

from judge.core.definition import Comparison, Definition, Measure, ProblemLimits
from judge.core.file_names import DEFINITION
from judge.core.findings import BrokenProblem, Finding
from judge.core.problem import Admission, Group, JuryCode, Measuring, Package, Problem
from judge.kit.tokens import parse_real
from judge.problem.icpc import programs
from judge.problem.icpc.cases import TestMaker
from judge.problem.icpc.credits import credits_of
from judge.problem.icpc.data import DataReader, Folder
from judge.problem.icpc.files import LeavesPackage, checked, first_present, text_of_file
from judge.problem.icpc.legacy_groups import LegacyGroups
from judge.problem.icpc.modern_groups import ModernGroups
from judge.problem.icpc.schema import Metadata, ProblemGrading, words
from judge.problem.icpc.statement import title_in_statement, with_text
from judge.problem.icpc.submissions import reference_of, timed_solutions
from judge.text.typed_yaml import read_yaml

LEGACY = ("legacy", "legacy-icpc")
MODERN = ("2025-09", "2023-07", "2023-07-draft")
SUPPORTED_KINDS = ("pass-fail", "scoring", "score", "interactive", "default", "custom")
LEGACY_GROUP_KEYS = ("on_reject", "grading", "grader_flags", "accept_score", "range")
EXPORT_NOTE = "exported.txt"  # marks our own packages, which are judged as their originals are
UNSTATED_SECONDS = 10.0  # for a package with no limit and nothing to measure one by


def load_package(root: Path, findings: list[Finding], with_statement: bool) -> Problem:
    problem = _Loader(root, findings).load()
    return with_text(problem) if with_statement else problem


def package_to_read(root: Path) -> Problem:
    loader = _Loader(root, [])
    try:
        problem = loader.load()
    except LeavesPackage:
        raise
    except BrokenProblem as error:
        loader.findings += error.findings
        problem = loader.outline()
    reasons = [f"{os.path.relpath(it.file, root)}: {it.message}" for it in loader.findings[:1]]
    return with_text(replace(problem, notes=tuple(f"It cannot be judged. {it}" for it in reasons)))


def package_summary(root: Path, findings: list[Finding]) -> Definition:
    return _Loader(root, findings).summary()


class _Loader:
    def __init__(self, root: Path, findings: list[Finding]) -> None:
        self.root = root
        self.findings = findings
        self.passed_over: list[Finding] = []
        file = checked(root, root / DEFINITION)
        self.metadata, self.lines = read_yaml(file, Metadata, findings, self.passed_over)
        self.is_legacy = self.metadata.problem_format_version in LEGACY
        validation = self.metadata.validation
        if isinstance(validation, dict):
            validation = " ".join(["custom", *filter(validation.get, validation)])
        self.validation = validation.split()
        self.kinds = {*words(self.metadata.type), *self.validation}
        self.is_scoring = "scoring" in words(self.metadata.type)
        self.languages = [code for code in words(self.metadata.languages) if code != "all"]
        self.constants = {
            name if variant == "" else f"{name}.{variant}": text
            for name, value in self.metadata.constants.items()
            for variants in [value if isinstance(value, dict) else {"value": value}]
            for variant, text in (variants | {"": variants.get("value", "")}).items()
        }

    def summary(self) -> Definition:
        name = self.metadata.name
        if isinstance(name, dict):
            name = name.get("en") or next(iter(name.values()), "")
        title = name or title_in_statement(self.root) or self._domjudge("name") or self.root.name
        tags = [word.strip(",") for word in words(self.metadata.keywords)]
        return Definition(title, "", tags=tags)

    def load(self) -> Problem:
        self._refuse_unsupported()
        referees = self._output_validators()
        is_interactive = "interactive" in self.kinds
        tree = self._groups(bool(referees), is_interactive)
        seconds = self._stated_seconds()
        is_our_own = (self.root / EXPORT_NOTE).exists()
        problem = Problem(
            id=self.root.name,
            folder=self.root,
            definition=replace(
                self.summary(), limits=self._limits(seconds), checker=_in_short(tree)
            ),
            root=tree,
            lines=self.lines,
            validators=self._input_validators(),
            checkers=() if is_interactive else referees,
            interactor=referees[0] if is_interactive else None,
            # A checker may want anything in the answer file, not just a right output.
            reference_writes_answers=not referees,
            was_timed_on_pypy=not is_our_own,
            admission=self._admission(),
            starters=programs.starters_in(self.root, self.languages),
            is_foreign=True,
            keeps_encoding=True,
            has_own_grader=True,
            full_marks_are_accepted=not is_our_own,
            tests_folder="data",
            solutions_folder="submissions/accepted",
            package=self._package(),
            credits=credits_of(self.metadata),
        )
        if not problem.tests:
            raise self._refusal("", "the package has no tests. Add data/secret/1.in and 1.ans.")
        return replace(
            problem,
            reference=reference_of(problem),
            measuring=None if seconds else self._measuring(problem),
            notes=tuple(
                f"{os.path.relpath(file, self.root)}{f':{line}:' if line else ''} {message}"
                for file, line, message in self.passed_over
            ),
        )

    def outline(self) -> Problem:
        """As much as a reader needs of a package that cannot be judged."""
        tree, seconds = Group("data", 0, ()), None
        with contextlib.suppress(BrokenProblem):
            seconds = self._stated_seconds()
            tree = self._groups(has_checker=True, is_interactive="interactive" in self.kinds)
        return Problem(
            id=self.root.name,
            folder=self.root,
            definition=replace(self.summary(), limits=self._limits(seconds)),
            root=tree,
            measuring=None if seconds else Measuring(1, 1),
            package=self._package(),
            credits=credits_of(self.metadata),
        )

    def _limits(self, seconds: float | None) -> ProblemLimits:
        limits = self.metadata.limits
        return ProblemLimits(seconds or UNSTATED_SECONDS, int(limits.memory), limits.output)

    def _refuse_unsupported(self) -> None:
        if (version := self.metadata.problem_format_version) not in (*LEGACY, *MODERN):
            message = f"the format version '{version}' is not supported. Use legacy or 2025-09."
            raise self._refusal("problem_format_version", message)
        for kind in sorted(self.kinds.difference(SUPPORTED_KINDS)):
            name = kind.replace("multipass", "multi-pass")
            key = "validation" if kind in self.validation else "type"
            raise self._refusal(key, f"{name} problems are not supported. Choose another problem.")

    def _output_validators(self) -> tuple[JuryCode, ...]:
        paths = programs.output_validator_paths(self.root)
        is_declared = bool(self.kinds & {"custom", "interactive"})
        if is_declared and not paths:
            folder = "output_validators" if self.is_legacy else "output_validator"
            message = f"a custom output validator is declared, but {folder}/ holds none. Add it."
            raise self._refusal("validation" if self.validation else "type", message)
        if paths and self.is_legacy and not is_declared:
            message = "is not used, as problem.yaml lacks 'validation: custom'."
            self.passed_over.append(Finding(paths[0], None, message))
            return ()
        if len(paths) > 1:  # a header or a README may lie beside them
            paths = [it for it in paths if it.suffix not in (".h", ".hpp", ".md", ".txt")] or paths
        if len(paths) > 1 and "interactive" in self.kinds:
            raise self._refusal("validation", "there are several interactors. Keep one.")
        return tuple(programs.validator_at(self.root, path, self.constants) for path in paths)

    def _input_validators(self) -> tuple[JuryCode, ...]:
        """Judging needs none, so one that cannot be run is only noted."""
        found = []
        for path in programs.input_validator_paths(self.root):
            try:
                found.append(programs.validator_at(self.root, path, self.constants))
            except BrokenProblem as error:
                self.passed_over += error.findings
        return tuple(found)

    def _groups(self, has_checker: bool, is_interactive: bool) -> Group:
        data = DataReader(self.root, self.constants, self.findings, self.passed_over).read()
        folders = [it for it in data.walk() if isinstance(it, Folder)]
        for folder in folders:
            if folder.own and folder.own.static_validation_score is not None:
                message = "uses a static validator, which the judge does not support."
                raise BrokenProblem(Finding(folder.file, None, message))
        maker = TestMaker(words(self.metadata.validator_flags), has_checker, not is_interactive)
        keys = [getattr(it.own, key, None) for it in folders for key in LEGACY_GROUP_KEYS]
        if not self.is_legacy and keys.count(None) == len(keys):
            return ModernGroups(maker, self.is_scoring).root(data)
        scoring = self.metadata.grading or self.metadata.scoring or ProblemGrading()
        checker_scores = bool({"score", "scoring"} & set(self.validation))
        return LegacyGroups(maker, scoring if self.is_scoring else None, checker_scores).group(
            [data]
        )

    def _stated_seconds(self) -> float | None:
        if self.metadata.limits.time_limit:
            return self.metadata.limits.time_limit
        file = self.root / "domjudge-problem.ini"
        if not (text := self._domjudge("timelimit")):
            if not os.path.isfile(file := self.root / ".timelimit"):
                return None
            text = text_of_file(self.root, file, 100).strip()
        if not 0 < (seconds := parse_real(text.encode()) or 0) <= 1e6:
            message = f"gives the time limit as '{text}'. It must be seconds, such as 2 or 0.5."
            raise BrokenProblem(Finding(file, None, message))
        return seconds

    def _domjudge(self, key: str) -> str:
        file = first_present(self.root, "domjudge-problem.ini")
        text = text_of_file(self.root, file) if file else ""
        found = re.search(rf"(?m)^[ \t]*{key}[ \t]*=(.*)", text)
        return found[1].strip().strip("'\"") if found else ""

    def _measuring(self, problem: Problem) -> Measuring:
        limits = self.metadata.limits
        usual = 5 if self.is_legacy else limits.time_multipliers.ac_to_time_limit
        multiplier = limits.time_multiplier or usual
        return Measuring(multiplier, limits.time_resolution, timed_solutions(problem))

    def _admission(self) -> Admission:
        ids = (it for code in self.languages for it in programs.language_ids(code))
        kib = self.metadata.limits.code
        return Admission(
            languages=tuple(dict.fromkeys(ids)),
            code_bytes=int(kib * 1024) if kib else None,
            included=programs.included_in(self.root, self.languages, self.constants),
        )

    def _package(self) -> Package:
        limits = self.metadata.limits
        modern_margin = limits.time_multipliers.time_limit_to_tle
        margin = limits.time_safety_margin if self.is_legacy else modern_margin
        flags = words(self.metadata.validator_flags)
        return Package(self.is_legacy, self.is_scoring, margin, self.constants, flags)

    def _refusal(self, key: str, message: str) -> BrokenProblem:
        line = self.lines.get(key) if key else None
        return BrokenProblem(Finding(self.root / DEFINITION, line, message))


def _in_short(tree: Group) -> Comparison:
    """The last test's rules, for the statement to put into words."""
    tests = [it for it in tree.walk() if not isinstance(it, Group)]
    if not tests or not (rules := tests[-1].settings.rules):
        return Comparison()
    measure = Measure.ABSOLUTE if rules.absolute > rules.relative else Measure.RELATIVE
    return Comparison(
        tolerance=max(rules.absolute, rules.relative) if rules.numeric else None,
        measure=Measure.EITHER if rules.absolute == rules.relative else measure,
        ignore_case=rules.ignore_case,
    )
