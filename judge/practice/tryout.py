"""Runs a program on the samples, saved counterexamples or the learner's own input."""

from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from msgspec.structs import replace

from judge.core.findings import BrokenProblem
from judge.core.problem import Test
from judge.core.report import TestResult
from judge.core.streams import size_of, text_of
from judge.engine.submission import Submission
from judge.engine.testdata import InvalidTest, TestFiles
from judge.errors import JudgeError, UsageError
from judge.practice.saved import SAVED, saved_tests
from judge.storage.streams import sealed_stream

SHOWN_BYTES = 1 << 20
TESTS_IN_PLACE_OF_SAMPLES = 3


class Tryout(NamedTuple):
    result: TestResult
    input: str
    expected: str | None  # None if nothing can say what is right
    output: str
    stderr: str
    note: str = ""


def try_out(submission: Submission, own_input: Path | str | None) -> Iterator[Tryout]:
    """Raises CompileError."""
    problem = submission.session.problem
    submission.program.build()
    if own_input is not None:
        settings = replace(problem.tests[-1].settings, files=None)  # a package's last are loosest
        yield _own(submission, Test("your input", "own", own_input, None, settings=settings))
        return
    samples = [test for test in problem.tests if test.is_sample]
    shown = set()
    for test in *(samples or problem.tests[:TESTS_IN_PLACE_OF_SAMPLES]), *saved_tests(problem):
        try:
            with submission.session.data.open(test) as files:
                if (text := text_of(files.input, SHOWN_BYTES)) not in shown:
                    shown.add(text)
                    yield _run(submission, test, files)
        except InvalidTest:
            if test.group != SAVED:  # one saved before the problem changed is just dropped
                raise


def _own(submission: Submission, test: Test) -> Tryout:
    problem, data = submission.session.problem, submission.session.data
    try:
        test_input, _ = data.open_input(test)
    except BrokenProblem as error:
        raise UsageError(str(error)) from None
    with test_input:
        if reason := _why_invalid(submission, test, test_input):
            # Spaces and blank lines that a person types are no reason to go unchecked.
            typed = text_of(test_input, SHOWN_BYTES)
            tidy = "".join(f"{' '.join(it.split())}\n" for it in typed.splitlines() if it.strip())
            if tidy != typed and size_of(test_input) <= SHOWN_BYTES:
                return _own(submission, replace(test, input=tidy))
            note = f"This input is outside the statement ({reason})"
        elif not problem.can_answer:
            note = "This problem has no reference solution"
        else:
            try:
                with data.answer_once(test, test_input) as answer:
                    return _run(submission, test, TestFiles(test_input, answer))
            except BrokenProblem:
                note = "The reference solution cannot answer this input"
        if problem.interactor:
            raise UsageError(f"{note}, so there can be no dialogue about it. Correct it.")
        with sealed_stream([]) as nothing:
            tryout = _run(submission, test, TestFiles(test_input, nothing), checks_output=False)
        return tryout._replace(expected=None, note=f"{note}, so the output is not checked.")


def _why_invalid(submission: Submission, test: Test, test_input: BinaryIO) -> str | None:
    try:
        return submission.session.jury.why_invalid(test, test_input)
    except JudgeError:
        if submission.session.problem.package:  # whose old validator the learner cannot mend
            return None
        raise


def _run(
    submission: Submission, test: Test, files: TestFiles, checks_output: bool = True
) -> Tryout:
    trial = submission.trial()._replace(kept_bytes=SHOWN_BYTES, checks_output=checks_output)
    result, _, output, stderr = trial.run(test, files)
    test_input, answer = (text_of(file, SHOWN_BYTES) for file in files)
    return Tryout(result, test_input, answer, output, stderr)
