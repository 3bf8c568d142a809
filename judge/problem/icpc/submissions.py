"""The jury's own submissions, and what the package expects of each."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from judge.core.findings import BrokenProblem, Finding
from judge.core.problem import JurySolution, Problem
from judge.core.source import Source
from judge.errors import UsageError
from judge.languages.admission import as_submitted
from judge.languages.choose import language_named
from judge.languages.language import Language
from judge.languages.locate import is_installed
from judge.languages.projects import assembled, main_language
from judge.problem.icpc.files import entries, first_present, program_files
from judge.problem.icpc.programs import is_python_2, language_ids
from judge.text.typed_yaml import read_yaml

ANY = frozenset({"AC", "WA", "TLE", "RTE"})
# The verdicts that a folder permits on every test, and those of which it requires one on some.
MODERN_FOLDERS = (
    ("accepted", "AC", "AC"),
    ("wrong_answer", "AC WA", "WA"),
    ("time_limit_exceeded", "AC TLE", "TLE"),
    ("run_time_error", "AC RTE", "RTE"),
    ("rejected", "AC WA TLE RTE", "WA TLE RTE"),
    ("brute_force", "AC TLE RTE", "TLE RTE"),
)
LEGACY_FOLDERS = (
    *MODERN_FOLDERS,
    ("time_limit_exceeded", "AC WA TLE", "TLE"),
    ("run_time_error", "AC WA TLE RTE", "RTE"),
)
PARTIAL = "partially_accepted"
DOMJUDGE_VERDICTS = (
    ("CORRECT", "AC"),
    ("WRONG-ANSWER", "WA"),
    ("NO-OUTPUT", "WA"),
    ("TIMELIMIT", "TLE"),
    ("RUN-ERROR", "RTE"),
    ("OUTPUT-LIMIT", "RTE"),
)
RULE_KEYS = ("permitted", "required", "score", "message", "use_for_time_limit")
OTHER_KEYS = ("language", "entrypoint", "authors", "model_solution")
OPTED_OUT = ("false", "no")
QUICKEST_FIRST = (".cpp", ".cc", ".c", ".py")


class Rule(NamedTuple):
    permitted: frozenset[str] = ANY
    required: frozenset[str] = ANY
    score: tuple[float, float] | None = None
    message: str = ""
    scope: str = "*"  # the groups or tests that it is about
    is_timed: bool = False  # the time limit must leave room for those tests


class JurySubmission(NamedTuple):
    name: str  # its path under submissions/
    path: Path
    rules: tuple[Rule, ...]  # none if nothing is expected of it
    timed_scopes: tuple[str, ...]  # the groups or tests on which it bounds the time limit
    language: str = ""
    entry: str = ""

    @property
    def folder(self) -> str:
        return self.name.partition("/")[0]

    @property
    def is_timed_as_accepted(self) -> bool:
        return self.folder == "accepted" and "*" in self.timed_scopes


def jury_submissions(problem: Problem) -> list[JurySubmission]:
    assert problem.package
    table = LEGACY_FOLDERS if problem.package.is_legacy else MODERN_FOLDERS
    defaults = {
        name: {"permitted": may.split(), "required": must.split()} for name, may, must in table
    }
    declared = _declared(problem.folder)
    found = []
    for path in (
        it for folder in entries(problem.folder / "submissions") for it in entries(folder)
    ):
        folder, name = path.parent.name, f"{path.parent.name}/{path.name}"
        # A key that is just a folder's name replaces that folder's defaults. Other keys add.
        settings = [defaults.get(folder, {}) | declared.get(folder, {})]
        settings += [it for glob, it in declared.items() if glob != folder and covers(glob, name)]
        if folder not in defaults:
            settings += _declared_in_source(problem, path)
        merged = {key: value for it in settings for key, value in it.items()}
        may_be_timed = folder == "accepted" or not problem.package.is_legacy
        try:
            rules = [rule for it in settings for rule in _rules(it, may_be_timed)]
        except (ValueError, TypeError, AttributeError) as error:
            message = f"cannot be understood where it speaks of {name} ({error}). Mend it."
            file = problem.folder / "submissions/submissions.yaml"
            raise BrokenProblem(Finding(file, None, message)) from None
        scopes = {rule.scope for rule in rules if rule.is_timed}
        if _use_for_time_limit(merged) in OPTED_OUT:
            scopes.discard("*")
        choices = (str(merged.get(key, "")) for key in ("language", "entrypoint"))
        if folder == PARTIAL:
            rules.append(Rule())
        found.append(JurySubmission(name, path, tuple(rules), tuple(sorted(scopes)), *choices))
    return found


def read_submission(problem: Problem, submission: JurySubmission) -> tuple[Source, Language]:
    """Raises UsageError, saying why, if the judge cannot run it."""
    assert problem.package
    files = program_files(problem.folder, submission.path, problem.package.constants)
    language = (
        language_named(language_ids(submission.language)[0])
        if submission.language
        else main_language(files)
    )
    if not language or not files:
        kind = submission.path.suffix
        raise UsageError(f"There is no language for {kind} files." if kind else "It is no source.")
    entries_named = (name for name in files if submission.entry in (name, Path(name).stem))
    source = assembled(files, language, next(entries_named, min(files) if len(files) == 1 else ""))
    if not submission.language and is_python_2(source):
        try:
            language = language_named("python2")
        except UsageError:
            raise UsageError("It is written in Python 2.") from None
    return as_submitted(source, language, problem), language


def timed_solutions(problem: Problem) -> tuple[JurySolution, ...]:
    """Those that set the time limit. `verify` lists the ones that cannot be read."""
    timed = [it for it in jury_submissions(problem) if it.timed_scopes]
    solutions = []
    for submission in timed:
        with contextlib.suppress(UsageError, BrokenProblem):
            source, language = read_submission(problem, submission)
            tests = None if submission.is_timed_as_accepted else _timed_tests(problem, submission)
            solutions.append(JurySolution(source, language.id, tests))
    if any(it.is_timed_as_accepted for it in timed) and all(
        it.timed_on is not None for it in solutions
    ):
        return ()  # wrong programs alone would set it too low
    return tuple(solutions)


def _timed_tests(problem: Problem, submission: JurySubmission) -> frozenset[str]:
    names = [test.name for test in problem.tests]
    return frozenset(it for scope in submission.timed_scopes for it in names if covers(scope, it))


def reference_of(problem: Problem) -> Source | None:
    """An accepted submission, to answer a learner's own inputs with."""
    accepted = entries(problem.folder / "submissions/accepted")
    for path in (it for suffix in QUICKEST_FIRST for it in accepted if it.suffix == suffix):
        with contextlib.suppress(UsageError, BrokenProblem):
            source, language = read_submission(problem, JurySubmission(path.name, path, (), ()))
            if is_installed(language):
                return source
    return None


def covers(glob: str, path: str) -> bool:
    """Whether the glob matches the path, or a folder that holds it."""
    pattern = re.escape(glob.strip("/")).replace(r"\*", "[^/]*")
    pattern = re.sub(r"\\\{([^{}]*)\\\}", lambda it: f"(?:{it[1].replace(',', '|')})", pattern)
    return bool(re.fullmatch(f"{pattern}(/.*)?", path))


def _declared(root: Path) -> dict[str, dict[str, Any]]:
    if not (file := first_present(root, "submissions/submissions.yaml")):
        return {}
    findings: list[Finding] = []
    declared = read_yaml(file, dict[str, Any], findings, passed_over=findings)[0]
    if findings:
        raise BrokenProblem(*findings)
    return {glob: it for glob, it in declared.items() if isinstance(it, dict)}


def _declared_in_source(problem: Problem, path: Path) -> Iterator[dict[str, Any]]:
    """DOMjudge's comments, which count outside the standard folders."""
    try:
        text = b"\n".join(program_files(problem.folder, path, {}).values()).decode(errors="replace")
    except BrokenProblem:
        return
    if results := re.search(r"@EXPECTED_RESULTS@:(.*)", text):
        yield {"required": [ours for word, ours in DOMJUDGE_VERDICTS if word in results[1].upper()]}
    if score := re.search(r"@EXPECTED_SCORE@: *(\d+(\.\d+)?)", text):
        yield {"score": score[1]}


def _use_for_time_limit(settings: dict[str, Any]) -> str:
    use = str(settings.get("use_for_time_limit", "true")).lower()
    if use not in ("true", "yes", "lower", "upper", *OPTED_OUT):
        raise ValueError(f"use_for_time_limit is {use}, not lower, upper or false")
    return use


def _rules(settings: dict[str, Any], may_be_timed: bool, scope: str = "*") -> Iterator[Rule]:
    def verdicts(key: str) -> frozenset[str]:
        value = settings.get(key, ANY)
        if unknown := (found := frozenset([value] if isinstance(value, str) else value)) - ANY:
            raise ValueError(f"{min(unknown)} is no verdict")
        return found or ANY

    use = _use_for_time_limit(settings)
    may_be_timed = use == "lower" or (may_be_timed and use not in OPTED_OUT)
    if settings.keys() & set(RULE_KEYS):
        permitted = verdicts("permitted") - {"TLE"} if use == "lower" else verdicts("permitted")
        required = frozenset({"TLE"}) if use == "upper" else verdicts("required")
        score: Any = settings.get("score")
        low, high = score if isinstance(score, list) else (score, score)
        bounds = None if score is None else (float(low), float(high))
        message = str(settings.get("message", ""))
        is_timed = may_be_timed and "TLE" not in permitted
        yield Rule(permitted, required, bounds, message, scope, is_timed)
    for key in sorted(settings.keys() - {*RULE_KEYS, *OTHER_KEYS}) if scope == "*" else ():
        yield from _rules(settings[key], may_be_timed, key)
