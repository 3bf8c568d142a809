"""What is particular to judging a function: the driver's time and complaints, and values."""

import contextlib
from collections.abc import Sequence
from typing import BinaryIO

from msgspec.structs import replace

from judge.core.checking import Right, Wrong
from judge.core.report import Excerpt, TestResult
from judge.core.rulings import Ruling, TestFiles
from judge.core.running import MIB, Excess, Execution, Limits
from judge.core.streams import content_of, size_of
from judge.core.verdict import Verdict
from judge.kit.protocol import BAD_INPUT, NO_CALL, NO_VALUE
from judge.kit.tokens import Rules
from judge.kit.values.reading import NotALiteral, read_value
from judge.kit.values.showing import brief, rows_of
from judge.kit.values.signature import Signature
from judge.kit.values.tasks import why_unequal
from judge.kit.values.writing import literal

# The driver shares the learner's process, so its word on its own time is taken only this far.
DRIVER_SECONDS, DRIVER_SECONDS_PER_MIB = 0.3, 1.0
SHOWN_BYTES = 1 << 16  # anything larger is not read again only to be shown
CALL_WIDTH = 280  # of each argument


def driver_allowance(files: TestFiles) -> float:
    return DRIVER_SECONDS + DRIVER_SECONDS_PER_MIB * sum(map(size_of, files)) / MIB


def without_driver_time(run: Execution, allowance: float) -> Execution:
    seconds = max(0, run.outcome.cpu_seconds - min(run.driver_seconds, allowance))
    return run._replace(outcome=run.outcome._replace(cpu_seconds=seconds))


def rule_on_call(
    signature: Signature, files: TestFiles, run: Execution, limits: Limits
) -> tuple[Ruling | None, Execution]:
    """None unless the driver has something to say. Its words are taken out of the run's stderr."""
    status, excess = run.outcome.exit_code, run.outcome.excess
    if excess is Excess.OUTPUT:
        message = f"The result takes over {limits.output_bytes / MIB:g} MiB. Is its shape right?"
        return Ruling(Verdict.OLE, Wrong(message)), run
    if excess or status not in (NO_VALUE, NO_CALL, BAD_INPUT):
        return None, run
    printed, _, complaint = run.stderr.removesuffix("\n").rpartition("\n")
    verdict = Verdict.WA if status == NO_VALUE else Verdict.RE
    if status == BAD_INPUT and (why := why_unreadable(signature, files.input)):
        verdict, complaint = Verdict.JE, f"The test's input is not valid: {why}. Mend the test."
    return Ruling(verdict, Wrong(complaint[:1000])), run._replace(stderr=printed)


def why_unreadable(signature: Signature, test_input: BinaryIO) -> str | None:
    try:
        signature.arguments(content_of(test_input))
    except NotALiteral as error:
        return str(error)
    return None


def compare_result(
    signature: Signature, answer: BinaryIO, output: BinaryIO, rules: Rules
) -> Wrong | Right:
    """Raises NotALiteral if the answer is none."""
    why = why_unequal(signature, rules, content_of(output), content_of(answer))
    return Wrong(why) if why else Right()


def as_call(signature: Signature, test_input: str) -> str:
    """In full. An input that cannot be read stays as it is."""
    try:
        return signature.call_with([literal(it) for it in signature.read(test_input.encode())])
    except NotALiteral:
        return test_input


def as_lines(signature: Signature, test_input: str) -> str:
    try:
        return "".join(f"{literal(it)}\n" for it in signature.read(test_input.encode()))
    except NotALiteral:
        return test_input


def with_call(
    signature: Signature, result: TestResult, files: TestFiles, output: BinaryIO
) -> TestResult:
    """The result, with a failure's input as a call and its values laid out."""
    if not (failure := result.failure):
        return result
    literals: Sequence[str] = failure.input.lines
    if size_of(files.input) <= SHOWN_BYTES:
        with contextlib.suppress(NotALiteral):
            literals = [brief(it, CALL_WIDTH) for it in signature.read(content_of(files.input))]
    failure = replace(
        failure,
        call=signature.call_with(literals),
        expected=_in_rows(files.answer) or failure.expected,
        output=_in_rows(output) or failure.output,
    )
    return replace(result, failure=failure)


def _in_rows(stream: BinaryIO) -> Excerpt | None:
    if size_of(stream) > SHOWN_BYTES:
        return None
    try:
        return Excerpt(tuple(rows_of(read_value(content_of(stream)))))
    except NotALiteral:
        return None
