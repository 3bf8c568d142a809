"""Turns how a program ended, and what was made of its output, into a test's result."""

import re
from collections.abc import Callable
from typing import BinaryIO, NamedTuple

from msgspec import Struct

from judge.core.checking import Right, Wrong
from judge.core.endings import DISK_IS_FULL, describe_ending
from judge.core.excerpts import both_ends, excerpt, showing_spaces
from judge.core.problem import Test
from judge.core.report import Failure, TestResult
from judge.core.running import MIB, Excess, Execution, Limits, Outcome
from judge.core.verdict import Verdict

DEADLOCK_SECONDS = 0.5
STDERR_CHARACTERS = 8000
UNCAUGHT_ERROR = r"(?m)^(?:Traceback \(most|Exception in thread|thread .* panicked|panic: )"
HOW_TO_FLUSH = (
    "Flush after every line that you print: `print(..., flush=True)` in Python, "
    "`cout << endl` or `fflush(stdout)` in C++."
)


class TestFiles(NamedTuple):
    input: BinaryIO  # a sealed copy, which is safe to hand to a submission
    answer: BinaryIO


class Conversation(Struct, frozen=True):
    """An interactor's account of one test."""

    reason: str | None  # why it rejects the program
    transcript: tuple[str, ...]
    was_cut_off: bool  # the program's output ended while a line was awaited
    was_flooded: bool
    last_wait_seconds: float
    score: float | None = None
    for_checker: bytes = b""


class Ruling(NamedTuple):
    verdict: Verdict
    wrong: Wrong | None = None
    is_doubtful: bool = False  # it failed, perhaps only because other programs ran beside it
    score: float | None = None


STILL_TALKING = Ruling(Verdict.TLE, Wrong("The dialogue was still going on at the wall-clock cap."))

# Finds the uncaught error that a program's stderr reports.
ErrorReader = Callable[[str], str | None]


def rule_on_ending(run: Execution, limits: Limits, error_in: ErrorReader) -> Ruling | None:
    """None if the program ended well and within its limits."""
    outcome = run.outcome
    is_borderline = not outcome.excess and outcome.cpu_seconds > limits.cpu_seconds
    if is_borderline:
        outcome = outcome._replace(excess=Excess.CPU)
    if outcome.succeeded:
        return Ruling(Verdict.WA, Wrong(run.file_fault)) if run.file_fault else None
    error = None if outcome.excess else error_in(run.stderr)
    ending = f"raised {error}" if error else describe_ending(outcome, limits)
    is_doubtful = is_borderline or outcome.excess is Excess.STARVED
    message = f"The program {ending}. {outcome.refusal or run.file_fault}".strip()
    return Ruling(_verdict_for(outcome), Wrong(message), is_doubtful)


def rule_on_output(found: Right | Wrong) -> Ruling:
    if isinstance(found, Right):
        return Ruling(Verdict.AC, score=found.score)
    return Ruling(Verdict.WA, found)


def rule_on_dialogue(
    run: Execution, conversation: Conversation, limits: Limits, error_in: ErrorReader
) -> Ruling:
    """A wrong line decides, whatever follows it. So it cannot matter which side ended first."""
    if conversation.was_flooded:
        ending = describe_ending(run.outcome._replace(excess=Excess.OUTPUT), limits)
        return Ruling(Verdict.OLE, Wrong(f"The program {ending}."))
    if conversation.reason and not conversation.was_cut_off:
        return Ruling(Verdict.WA, Wrong(conversation.reason))
    if run.outcome.excess is Excess.IDLE and conversation.reason:
        return _rule_on_silence(conversation)
    if ruling := rule_on_ending(run, limits, error_in):
        return ruling
    if conversation.reason:
        return Ruling(Verdict.WA, Wrong(conversation.reason))
    return Ruling(Verdict.AC, score=conversation.score)


def without_provoked_error(run: Execution, conversation: Conversation) -> Execution:
    """Once the judge has hung up, a program that reads on crashes through no fault of its own."""
    if conversation.reason and not conversation.was_cut_off:
        return run._replace(stderr=re.split(UNCAUGHT_ERROR, run.stderr)[0])
    return run


def result_of(
    test: Test, files: TestFiles, run: Execution, ruling: Ruling, transcript: tuple[str, ...] = ()
) -> TestResult:
    if run.outcome.disk_was_full and ruling.verdict in (Verdict.WA, Verdict.RE):
        ruling = Ruling(Verdict.JE, Wrong(DISK_IS_FULL))
    failure = None
    if wrong := ruling.wrong:
        expected = excerpt(files.answer, wrong.answer_offset)
        received = excerpt(run.stdout, wrong.output_offset)
        if wrong.is_about_layout:
            expected, received = showing_spaces(expected), showing_spaces(received)
        stderr = both_ends(run.stderr, STDERR_CHARACTERS)
        failure = Failure(excerpt(files.input), expected, received, stderr, transcript)
    return TestResult(
        name=test.name,
        group=test.group,
        verdict=ruling.verdict,
        cpu_seconds=round(run.outcome.cpu_seconds, 4),
        memory_mib=round(run.outcome.memory_bytes / MIB, 1),
        message=wrong.message if wrong else "",
        failure=failure,
        score=ruling.score,
    )


def _rule_on_silence(conversation: Conversation) -> Ruling:
    if conversation.last_wait_seconds < DEADLOCK_SECONDS:
        return STILL_TALKING
    if (last := "".join(conversation.transcript[-1:])).startswith("> "):
        message = f"The program printed '{last[2:]}' without ending the line, and sat idle."
        return Ruling(Verdict.TLE, Wrong(f"{message} Print no input prompts."))
    message = "The program sat idle while the judge waited for its next line."
    return Ruling(Verdict.TLE, Wrong(f"{message} Did it forget to flush? {HOW_TO_FLUSH}"))


def _verdict_for(outcome: Outcome) -> Verdict:
    match outcome.excess:
        case Excess.CPU | Excess.IDLE:
            return Verdict.TLE
        case Excess.MEMORY:
            return Verdict.MLE
        case Excess.OUTPUT | Excess.STDERR | Excess.SCRATCH:
            return Verdict.OLE
        case Excess.STARVED:
            return Verdict.JE
    return Verdict.RE
