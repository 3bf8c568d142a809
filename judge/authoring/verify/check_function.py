"""Can a function's answers be compared fairly, and can the rules on imports be kept?"""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

from judge.authoring.verify.review import Review
from judge.core.findings import BrokenProblem
from judge.core.problem import Test
from judge.core.source import Source
from judge.core.streams import content_of
from judge.engine.jury.answers import LIMITS
from judge.kit.values.reading import NotALiteral, read_value
from judge.languages.start import start_program
from judge.languages.table import PYTHON
from judge.storage import locations
from judge.storage.streams import sealed_stream

# A real with this few digits is a sum of halves or a copy of an input, more likely than rounded.
PLAIN_DIGITS = 12


def check_answers(review: Review, tests: Sequence[Test]) -> list[Test]:
    """Returns the tests whose answers can be read."""
    problem = review.problem
    if not problem.definition.function:
        return list(tests)
    rounded: list[str] = []
    returning: list[str] = []

    def read(test: Test) -> None:
        with review.session.data.open(test) as files:
            try:
                answer = read_value(content_of(files.answer))
            except NotALiteral as error:
                message = f"the answer of test {test.name} cannot be read: {error}."
                remedy = """Write it as Python would; in YAML, a string is "'yes'"."""
                raise BrokenProblem(problem.finding_at(test, f"{message} {remedy}")) from None
        if answer is not None:
            returning.append(test.name)
        if any(float(f"{it:.{PLAIN_DIGITS}g}") != it == it for it in _reals(answer)):
            rounded.append(test.name)

    readable = review.try_each("answers", tests, read)
    if readable and not returning:
        review.report("function", "every answer is None. Make the reference return its result.")
    if rounded and problem.definition.checker.tolerance is None and not problem.checkers:
        review.report(
            "function",
            f"the answer of test {min(rounded)} holds rounded reals, so a right function may differ "
            "in the last digit. Add `checker: {tolerance: 1e-6}`, or 0 if they must be equal.",
        )
    return readable


def check_imports(review: Review) -> None:
    rules = review.problem.definition.imports
    if not (names := [*(rules.allow or ()), *rules.forbid]):
        return
    source = Source("names.py", (locations.PACKAGE / "entries/names.py").read_bytes())
    with (
        contextlib.closing(start_program(source, PYTHON, review.session.host)) as program,
        sealed_stream([" ".join(names).encode()]) as stdin,
    ):
        program.build()
        with program.run(stdin, LIMITS) as run:
            kinds = dict(zip(names, content_of(run.stdout).decode().split(), strict=False))
    for name, kind in kinds.items():
        if kind == "absent":
            review.notes.append(f"`imports` names {name}, which is not installed here.")
        elif kind == "unknown":
            review.report("imports", f"there is no {name}. Correct its spelling.")
        elif kind == "method":
            message = f"{name} is a method, and only modules and what they hold can be checked."
            review.report("imports", f"{message} Remove it.")


def _reals(value: Any) -> Iterator[float]:
    if isinstance(value, float):
        yield value
    elif isinstance(value, list | tuple | set | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _reals(item)
