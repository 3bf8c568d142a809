"""The validators of an exported package."""

import json
from collections.abc import Iterator

from judge.core.checking import rules_for
from judge.core.problem import Convention, JuryCode, Problem
from judge.core.running import MIB
from judge.core.source import Source
from judge.engine.jury.programs import language_of_code
from judge.errors import UsageError
from judge.languages.driving import driver_source
from judge.languages.python import imports_numpy
from judge.storage import locations
from judge.text.templating import text_templates

File = tuple[str, bytes]

# The usual standard, and the next, for a program that needs it.
COMPILERS = (
    ("c", ("cc -std=gnu17", "cc -std=gnu2x")),
    ("cpp", ("c++ -std=gnu++2a", "c++ -std=gnu++2b")),
)


def has_own_validation(problem: Problem) -> bool:
    """The default validator gives integers the tolerance too, and minds trailing spaces or none."""
    rules = rules_for(problem.definition.checker)
    is_unusual = rules.numeric or rules.same_layout
    return bool(problem.checkers or problem.interactor or problem.definition.function or is_unusual)


def validator_files(problem: Problem) -> Iterator[File]:
    settings, folder = problem.definition.checker, "output_validators/validator"
    room = int(problem.definition.limits.output * MIB)
    if problem.interactor and problem.checkers:
        yield from under(folder, _scripts("pair"))
        yield from under(f"{folder}/interactor", _wrapped(problem.interactor, "interact", room))
        checker = _wrapped(problem.checkers[0], "check", settings.tolerance)
        yield from under(f"{folder}/checker", checker)
    elif problem.interactor:
        yield from under(folder, _wrapped(problem.interactor, "interact", room))
    elif problem.checkers:
        yield from under(folder, _wrapped(problem.checkers[0], "check", settings.tolerance))
    elif has_own_validation(problem):
        rules = rules_for(settings)._asdict()
        yield from under(folder, _with_kit(None, "compare", rules, problem.definition.function))
    for code in problem.validators:
        yield from under("input_validators/validator", _wrapped(code, "validate", None))
    if not problem.validators:
        stand_in = locations.bundled("templates") / "export/any_input.py"
        yield f"input_validators/{stand_in.name}", stand_in.read_bytes()


def included_files(problem: Problem, notes: list[str]) -> Iterator[File]:
    """The format adds these to each submission, and starts it at main.py."""
    driver, signature = problem.definition.driver, problem.definition.signature
    if driver and signature:
        script = (
            text_templates("export")
            .get_template("driver_main.j2")
            .render(
                header=repr(f"def {signature.name}(".encode()),
                settings=repr((driver.function, driver.allow, driver.forbid)),
            )
        )
        source = driver_source(driver, "")._replace(content=script.encode())
        yield from under("include/python3", iter(source.files))
        notes.append("Allow only Python 3 where you import it, as the driver is in include/.")
        if signature.takes_arrays:
            notes.append("The function is given arrays, so that Python needs numpy.")
    elif driver:
        notes.append("The statement gives the rules on imports, but the package cannot check them.")


def _wrapped(code: JuryCode, task: str, setting: object) -> Iterator[File]:
    if code.convention is Convention.KIT:
        driver = code.source.driver
        yield from _with_kit(code.source, task, setting, driver.function if driver else "")
        return
    if not (compilers := dict(COMPILERS).get(language_of_code(code).id)):
        raise UsageError(f"{code.file} cannot be exported. Write it in Python, C or C++.")
    yield from code.source.files
    yield from _scripts("testlib", task=task, file=code.source.name, compilers=compilers)


def _with_kit(source: Source | None, task: str, setting: object, signature: str) -> Iterator[File]:
    yield "judge/__init__.py", b'"""What this validator needs of the judge that wrote it."""\n'
    for part in "kit", "kit/values", "entries":
        for path in sorted((locations.PACKAGE / part).glob("*.py")):
            yield f"judge/{part}/{path.name}", path.read_bytes()
    yield from source.files if source else ()
    file, needs_numpy = (source.name, imports_numpy(source)) if source else ("", False)
    values = {"setting": json.dumps([setting, signature]), "file": file, "needs_numpy": needs_numpy}
    yield from _scripts("kit", task=task, **values)


def _scripts(kind: str, **values: object) -> Iterator[File]:
    templates = text_templates("export")
    for name in "build", "run":
        yield name, templates.get_template(f"{kind}_{name}.j2").render(values).encode()


def under(folder: str, files: Iterator[File]) -> Iterator[File]:
    return ((f"{folder}/{name}", content) for name, content in files)
