"""The validators and submissions of an exported package."""

import json
from collections.abc import Iterator
from pathlib import Path

from judge.authoring.export.names import valid_name
from judge.core.checking import rules_for
from judge.core.problem import Convention, JuryCode, Problem
from judge.core.running import MIB
from judge.core.source import Source
from judge.core.verdict import Verdict
from judge.engine.jury.programs import language_of_code
from judge.errors import UsageError
from judge.languages.python import imports_numpy
from judge.problem.native.loader import read_solution
from judge.storage import locations
from judge.text.templating import text_templates

File = tuple[str, bytes]

COMPILERS = (("c", "cc -std=gnu17"), ("cpp", "c++ -std=gnu++2a"))
FOLDERS = (
    (Verdict.AC, "accepted"),
    (Verdict.WA, "wrong_answer"),
    (Verdict.TLE, "time_limit_exceeded"),
    (Verdict.RE, "run_time_error"),
    (Verdict.MLE, "run_time_error"),
)
NUMPY_FOLDER = "numpy_submissions"


def has_own_validation(problem: Problem) -> bool:
    """The default validator's tolerance also covers integers, so a tolerance needs our own."""
    is_numeric = problem.definition.checker.tolerance is not None
    return bool(problem.checkers or problem.interactor or is_numeric)


def validator_files(problem: Problem) -> Iterator[File]:
    settings, folder = problem.definition.checker, "output_validators/validator"
    if problem.interactor:
        room = int(problem.definition.limits.output * MIB)
        yield from _under(folder, _wrapped(problem.interactor, "interact", room))
    elif problem.checkers:
        yield from _under(folder, _wrapped(problem.checkers[0], "check", settings.tolerance))
    elif has_own_validation(problem):
        yield from _under(folder, _with_kit(None, "compare", rules_for(settings)._asdict()))
    for code in problem.validators:
        yield from _under("input_validators/validator", _wrapped(code, "validate", None))
    if not problem.validators:
        stand_in = locations.bundled("templates") / "export/any_input.py"
        yield f"input_validators/{stand_in.name}", stand_in.read_bytes()


def submission_files(problem: Problem, notes: list[str]) -> Iterator[File]:
    solutions = [
        (it, read_solution(problem.folder, it.file)) for it in problem.definition.solutions
    ]
    # Contest systems have no numpy. But a package needs an accepted submission, whatever it uses.
    can_spare = any(it.expect is Verdict.AC and not imports_numpy(code) for it, code in solutions)
    if not solutions:
        notes.append("No solutions are listed, and other tools need an accepted one. Add one.")
    if can_spare and any(imports_numpy(source) for _, source in solutions):
        notes.append(f"Solutions that need numpy are in {NUMPY_FOLDER}/, as contests lack it.")
    for solution, source in solutions:
        if not (verdict_folder := dict(FOLDERS).get(solution.expect)):
            notes.append(f"{solution.file} is left out: no folder stands for {solution.expect}.")
            continue
        top = NUMPY_FOLDER if can_spare and imports_numpy(source) else "submissions"
        path = f"{top}/{verdict_folder}/{valid_name(solution.file.removeprefix('solutions/'))}"
        if source.helpers:
            suffix = Path(source.name).suffix
            entry = source._replace(name=source.name if suffix == ".java" else f"main{suffix}")
            yield from _under(path.removesuffix(suffix), iter(entry.files))
        else:
            yield path, source.content


def _wrapped(code: JuryCode, task: str, setting: object) -> Iterator[File]:
    if code.convention is Convention.KIT:
        yield from _with_kit(code.source, task, setting)
        return
    if not (compiler := dict(COMPILERS).get(language_of_code(code).id)):
        raise UsageError(f"{code.file} cannot be exported. Write it in Python, C or C++.")
    yield from code.source.files
    yield from _scripts("testlib", task=task, file=code.source.name, compiler=compiler)


def _with_kit(source: Source | None, task: str, setting: object) -> Iterator[File]:
    yield "judge/__init__.py", b'"""What this validator needs of the judge that wrote it."""\n'
    for part in "kit", "entries":
        for path in sorted((locations.PACKAGE / part).glob("*.py")):
            yield f"judge/{part}/{path.name}", path.read_bytes()
    yield from source.files if source else ()
    file, needs_numpy = (source.name, imports_numpy(source)) if source else ("", False)
    values = {"setting": json.dumps(setting), "file": file, "needs_numpy": needs_numpy}
    yield from _scripts("kit", task=task, **values)


def _scripts(kind: str, **values: object) -> Iterator[File]:
    templates = text_templates("export")
    for name in "build", "run":
        yield name, templates.get_template(f"{kind}_{name}.j2").render(values).encode()


def _under(folder: str, files: Iterator[File]) -> Iterator[File]:
    return ((f"{folder}/{name}", content) for name, content in files)
