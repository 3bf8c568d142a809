"""Does the problem's checker or interactor reject damaged output, without crashing?"""

import re
from collections.abc import Iterator

from judge.authoring.verify.review import Review
from judge.core.findings import BrokenProblem, Finding
from judge.core.problem import Test
from judge.core.source import Source
from judge.core.streams import chunks_of, content_of, size_of, text_of
from judge.core.verdict import Verdict
from judge.kit.values.reading import read_value
from judge.kit.values.writing import literal
from judge.languages.table import PYTHON
from judge.storage.streams import sealed_stream

TESTS_TRIED_PER_GROUP = 2
NUMBER = rb"(?<!\S)[-+]?[0-9][-+.0-9eE]*(?!\S)"
READ_ALL = (
    "Read every value as what it must be, as with output.integer, real or choice, and check it."
)
ASSERT_ALL = "Assert the result's shape, and then what must hold, as in `assert error < 1e-6`."
REAL_LITERAL = rb"(?<![\w.'])-?[0-9]+(\.[0-9]+|(?=e))(e[-+]?[0-9]+)?"
JUNK = b"\xff\xfe ((junk)) \x00 -?\n" * 3

# Now and then a shorter or longer output is right too. Only accepting it every time is a fault.
SOMETIMES_RIGHT = (
    "None",
    "an empty output",
    "the answer without its end",
    "the answer with a value added",
)
MAY_BE_RIGHT = ("the answer with a huge number", "the answer with a negative number")


def check_referee(review: Review) -> None:
    groups = review.problem.groups
    tests = [test for group in groups for test in group.tests[:TESTS_TRIED_PER_GROUP]]
    if review.problem.picture:
        review.try_each("picture", tests[:1], lambda test: _check_picture(review, test))
    if review.problem.interactor and tests:
        _check_interactor(review, tests[0])
    elif review.problem.checkers:
        review.try_each("checker", review.problem.tests, lambda test: _check_answer(review, test))
        _check_damaged(review, tests)


def _check_picture(review: Review, test: Test) -> None:
    with review.session.data.open(test) as files:
        test_input, answer = (text_of(file, size_of(file)) for file in files)
    if review.session.jury.draw(test_input, [answer]) == [None]:
        message = f"cannot read the answer of test {test.name}. Mend it."
        raise BrokenProblem(Finding(review.problem.folder / "picture.py", None, message))


def _check_answer(review: Review, test: Test) -> None:
    with review.session.data.open(test) as files:
        with sealed_stream(chunks_of(files.answer)) as output:
            reason = review.session.jury.assess(test, files.input, output, files.answer).reason
        if reason is not None:
            message = f"rejects the answer of test {test.name}. {reason} Mend whichever is wrong."
            raise BrokenProblem(Finding(review.problem.checkers[0].file, None, message))


def _check_damaged(review: Review, tests: list[Test]) -> None:
    accepted: dict[str, dict[str, bool]] = {}
    crashes: list[Finding] = []
    is_function = bool(review.problem.definition.function)
    spoil = _damaged_values if is_function else _damaged

    def feed(test: Test) -> None:
        with review.session.data.open(test) as (test_input, answer):
            for damage, content in spoil(content_of(answer)):
                try:
                    with sealed_stream([content]) as output:
                        reason = review.session.jury.assess(test, test_input, output, answer).reason
                    accepted.setdefault(damage, {})[test.name] = reason is None
                except BrokenProblem as error:
                    file, line, details = error.findings[0]
                    message = f"crashes when given {damage}, which must be a WA. It {details}"
                    crashes.append(Finding(file, line, message))

    review.try_each("checker", tests, feed)
    review.report_once_per_place(crashes)
    for damage, by_test in sorted(accepted.items()):
        often = all if damage in SOMETIMES_RIGHT else any
        if damage not in MAY_BE_RIGHT and often(by_test.values()):
            name = min(name for name, was_accepted in by_test.items() if was_accepted)
            message = f"accepts {damage} on test {name}. {ASSERT_ALL if is_function else READ_ALL}"
            review.findings.append(Finding(review.problem.checkers[0].file, None, message))


def _damaged(answer: bytes) -> Iterator[tuple[str, bytes]]:
    yield "junk", JUNK
    yield "the answer with a value added", answer + b"\n1\n"
    if words := answer.rsplit(None, 1):
        yield "an empty output", b""
    if len(words) == 2:
        yield "the answer without its end", words[0] + b"\n"
    if re.search(NUMBER, answer):
        yield "nan in place of the first number", re.sub(NUMBER, b"nan", answer, count=1)
        yield "nan in place of every number", re.sub(NUMBER, b"nan", answer)
        yield "the answer with a huge number", re.sub(NUMBER, b"9" * 30, answer, count=1)
        yield "the answer with a negative number", re.sub(NUMBER, b"-7", answer, count=1)
    if words and re.fullmatch(NUMBER, words[-1].strip()):
        yield "nan in place of the last number", b" ".join([*words[:-1], b"nan\n"])


def _damaged_values(answer: bytes) -> Iterator[tuple[str, bytes]]:
    value = read_value(answer)
    yield "junk", b"'((junk))'"
    if value is not None:
        yield "None", b"None"
    if isinstance(value, list | tuple) and value:
        yield "the answer without its end", literal(value[:-1]).encode()
        yield "the answer with a value added", literal([*value, value[-1]]).encode()
    if not re.search(rb"['\"]", answer) and re.search(REAL_LITERAL, answer):
        yield "nan in place of the first number", re.sub(REAL_LITERAL, b"nan", answer, count=1)
        yield "nan in place of every number", re.sub(REAL_LITERAL, b"nan", answer)


def _check_interactor(review: Review, test: Test) -> None:
    session = review.session
    for behaviour, content in ("nothing", b""), ("junk", JUNK), ("nan", b"nan nan\n" * 3):
        source = Source("damaged.py", b"import os; os.write(1, %r)" % content)
        with session.start(source, PYTHON) as program:
            result = session.run(program, test).result
        if result.verdict is not Verdict.WA:
            message = (
                f"gives {result.verdict}, not WA, to a program that prints {behaviour}. "
                f"Read each line with program.receive() and check it.\n{result.message}"
            )
            assert review.problem.interactor
            finding = Finding(review.problem.interactor.file, None, message.strip())
            review.findings.append(finding)
