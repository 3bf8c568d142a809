"""Runs a program on the samples, saved counterexamples or the learner's own input."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from judge.core.calls import as_call, why_unreadable
from judge.core.findings import BrokenProblem
from judge.core.problem import Test
from judge.core.report import Run, TestResult
from judge.core.streams import size_of, text_of
from judge.engine.session import KEPT_BYTES
from judge.engine.submission import Submission
from judge.engine.testdata import InvalidTest
from judge.errors import JudgeError, UsageError
from judge.practice.saved import SAVED, saved_tests

TESTS_IN_PLACE_OF_SAMPLES = 3


class Tryout(NamedTuple):
    test: Test
    result: TestResult
    input: str
    expected: str | None  # None if nothing can say what is right
    output: str
    stderr: str
    note: str = ""
    call: str | None = None  # in a function problem, the input as a call
    is_asked_by_name: bool = False  # then it may be far too long to show

    @classmethod
    def of(cls, test: Test, run: Run) -> "Tryout":
        expected = run.expected if test.is_checked else None
        return cls(test, run.result, run.input, expected, run.output, run.stderr)


def try_out(submission: Submission, own_input: Path | str | None) -> Iterator[Tryout]:
    """Raises CompileError."""
    signature = submission.problem.definition.signature
    for tryout in _tryouts(submission, own_input):
        yield tryout._replace(call=as_call(signature, tryout.input)) if signature else tryout


def _tryouts(submission: Submission, own_input: Path | str | None) -> Iterator[Tryout]:
    problem = submission.problem
    submission.program.build()
    if test := _test_named(submission, own_input):
        yield Tryout.of(test, submission.run(test))._replace(is_asked_by_name=True)
        return
    if own_input is not None:
        yield _own(submission, problem.test_of(own_input, "your input", "own"))
        return
    samples = [test for test in problem.tests if test.is_sample]
    shown = set()
    for test in *(samples or problem.tests[:TESTS_IN_PLACE_OF_SAMPLES]), *saved_tests(problem):
        try:
            if (text := _input_text(submission, test)) not in shown:
                shown.add(text)
                yield Tryout.of(test, submission.run(test))
        except InvalidTest:
            if test.group != SAVED:  # one saved before the problem changed is just dropped
                raise


def _test_named(submission: Submission, name: Path | str | None) -> Test | None:
    """A file of that name comes first."""
    if not isinstance(name, Path) or os.path.exists(name):
        return None
    return next((test for test in submission.problem.tests if test.name == name.as_posix()), None)


def _own(submission: Submission, test: Test) -> Tryout:
    try:
        _check_readable(submission, test)
        reason = _why_invalid(submission, test)
        if reason and (tidy := _tidied(submission, test)) and not _why_invalid(submission, tidy):
            test, reason = tidy, None
    except BrokenProblem as error:
        if error.findings[0].file == test.input:
            raise UsageError(str(error)) from None
        raise
    if reason:
        note = f"This input is outside the statement ({reason})"
    elif not submission.problem.can_answer:
        note = "This problem has no reference solution"
    else:
        try:
            return Tryout.of(test, submission.run(replace(test, is_transient=True)))
        except BrokenProblem:
            note = "The reference solution cannot answer this input"
    if submission.problem.interactor:
        raise UsageError(f"{note}, so there can be no dialogue about it. Correct it.")
    test = replace(test, answer="", is_checked=False)
    tryout = Tryout.of(test, submission.run(test))
    if submission.problem.is_loose:  # nobody expects an answer there
        return tryout
    return tryout._replace(note=f"{note}, so the output is not checked.")


def _check_readable(submission: Submission, test: Test) -> None:
    if signature := submission.problem.definition.signature:
        with submission.session.data.open_input(test)[0] as test_input:
            if why := why_unreadable(signature, test_input):
                raise UsageError(
                    f"The input cannot be read: {why}. Give a Python literal for each argument, "
                    "one to a line."
                )


def _input_text(submission: Submission, test: Test) -> str:
    with submission.session.data.open_input(test)[0] as test_input:
        return text_of(test_input, KEPT_BYTES)


def _tidied(submission: Submission, test: Test) -> Test | None:
    """Spaces and blank lines that a person types are no reason to go unchecked."""
    with submission.session.data.open_input(test)[0] as test_input:
        if size_of(test_input) > KEPT_BYTES:
            return None
        lines = text_of(test_input, KEPT_BYTES).splitlines()
    return replace(test, input="".join(f"{' '.join(it.split())}\n" for it in lines if it.strip()))


def _why_invalid(submission: Submission, test: Test) -> str | None:
    with submission.session.data.open_input(test)[0] as test_input:
        try:
            return submission.session.jury.why_invalid(test, test_input)
        except JudgeError:
            if submission.problem.is_foreign:  # whose old validator the learner cannot mend
                return None
            raise
