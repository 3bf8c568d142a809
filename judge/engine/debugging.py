"""Runs a program that is built with checks. What they cost never decides a verdict."""

from collections.abc import Callable

from msgspec.structs import replace

from judge.core.problem import Test
from judge.core.report import Run
from judge.core.verdict import Verdict
from judge.engine.session import Session
from judge.languages.choose import language_named
from judge.languages.program import Program

SLOWDOWN = 4  # times the limit, for which the checks may go on
PAST_A_LIMIT = (Verdict.TLE, Verdict.MLE)
CUT_SHORT = "[The debugging build ran out of time or memory, so the result is the usual build's.]\n"


def run_instrumented(
    session: Session, program: Program, test: Test, seconds: float, is_wanted: Callable[[], bool]
) -> Run:
    """Where it goes past the problem's limits, the usual build says whether that counts."""
    checked = session.run(program, test, SLOWDOWN * seconds, is_wanted)
    result, memory_mib = checked.result, session.problem.definition.limits.memory
    is_within = result.cpu_seconds <= seconds and result.memory_mib <= memory_mib
    if result.verdict is Verdict.RE or (is_within and result.verdict not in PAST_A_LIMIT):
        return checked
    with session.start(program.source, language_named(program.language.id)) as usual:
        if not usual.compiles():
            return checked
        plain = session.run(usual, test, seconds, is_wanted)
    if plain.result.verdict in PAST_A_LIMIT:
        return replace(plain, stderr=checked.stderr)
    if result.verdict in PAST_A_LIMIT:
        return replace(plain, stderr=CUT_SHORT + plain.stderr)
    return checked
