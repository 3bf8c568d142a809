"""Runs one program on one test and gives the verdict."""

from collections.abc import Callable
from typing import NamedTuple

from judge.checkers.check import Wrong, check_output
from judge.engine.excerpts import excerpt
from judge.engine.report import Failure, TestResult
from judge.errors import ProblemError
from judge.jury import Jury
from judge.languages.program import Program
from judge.problem.model import Test
from judge.sandbox.endings import describe_ending
from judge.sandbox.model import MIB, Excess, Limits, Outcome
from judge.testdata import TestFiles
from judge.verdict import Verdict

# A program may run this far past its limit. One that ends in between is run again, alone.
OVERTIME = 1.25


class Attempt(NamedTuple):
    result: TestResult
    is_doubtful: bool  # it failed, perhaps only because other programs ran beside it


def limits_for(jury: Jury, time_factor: float) -> Limits:
    stated = jury.problem.definition.limits
    seconds = stated.time * time_factor
    return Limits(seconds, 2 * seconds + 1, stated.memory * MIB, int(stated.output * MIB))


def run_trial(
    jury: Jury,
    program: Program,
    test: Test,
    files: TestFiles,
    limits: Limits,
    is_wanted: Callable[[], bool] = lambda: True,
) -> Attempt:
    with_overtime = limits._replace(cpu_seconds=limits.cpu_seconds * OVERTIME)
    with program.run(files.input, with_overtime, is_wanted) as (outcome, output, stderr):
        is_borderline = not outcome.excess and outcome.cpu_seconds > limits.cpu_seconds
        if is_borderline:
            outcome = outcome._replace(excess=Excess.CPU)
        wrong: Wrong | None
        if not outcome.succeeded:
            verdict = _verdict_for(outcome)
            wrong = Wrong(_why_it_ended(program, outcome, limits, stderr))
        else:
            try:
                wrong = check_output(jury, test.name, files.input, output, files.answer)
                verdict = Verdict.WA if wrong else Verdict.AC
            except ProblemError as error:
                verdict, wrong = Verdict.JE, Wrong(str(error))
        failure = None
        if wrong:
            expected = excerpt(files.answer, wrong.answer_offset)
            received = excerpt(output, wrong.output_offset)
            failure = Failure(excerpt(files.input), expected, received, stderr)
    result = TestResult(
        name=test.name,
        group=test.group,
        verdict=verdict,
        cpu_seconds=round(outcome.cpu_seconds, 4),
        memory_mib=round(outcome.memory_bytes / MIB, 1),
        message=wrong.message if wrong else "",
        failure=failure,
    )
    return Attempt(result, is_borderline or outcome.excess is Excess.STARVED)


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


def _why_it_ended(program: Program, outcome: Outcome, limits: Limits, stderr: str) -> str:
    if program.static_bytes > limits.memory_bytes:
        return (
            f"The program's global arrays take {program.static_bytes // MIB} MiB, "
            f"and the limit is {limits.memory_bytes // MIB} MiB."
        )
    if outcome.exit_code == 1 and not outcome.excess and (error := program.error_in(stderr)):
        return f"The program raised {error}"
    return f"The program {describe_ending(outcome, limits)}."
