"""A longer search for a failing input."""

import time

from msgspec import Struct
from msgspec.structs import replace

from judge.core.budget import Budget
from judge.core.report import Counterexample
from judge.core.verdict import Verdict
from judge.engine.options import Listener, Progress, Stage
from judge.engine.submission import Submission
from judge.errors import UsageError
from judge.explain.mistakes import known_mistakes, matching_hint
from judge.explain.search import can_search, start_search
from judge.languages.program import CompileError
from judge.practice import saved
from judge.practice.diagnosis import EVIDENCE, FIND_SECONDS

SOUGHT = (Verdict.WA, Verdict.RE, Verdict.TLE, Verdict.MLE, Verdict.OLE)
SHRINK_SECONDS = 3
MAX_SECONDS = 86400


class StressReport(Struct, frozen=True):
    problem: str
    language: str
    verdict: Verdict  # AC if nothing failed
    seed: int
    confined: bool
    is_interactive: bool
    has_several_answers: bool
    cases: int = 0
    seconds: float = 0
    message: str = ""
    counterexample: Counterexample | None = None
    hint: str | None = None


def stress(submission: Submission, seconds: float, seed: int, tell: Listener) -> StressReport:
    problem = submission.problem
    if not 0 < seconds <= MAX_SECONDS:
        raise UsageError(f"The search must last above 0 and at most {MAX_SECONDS} seconds.")
    if not can_search(problem):
        raise UsageError(
            f"{problem.id} has no `stress` generator with a reference solution, so there is "
            "nothing to search with. Use `judge submit`, or ask its author to add one."
        )
    report = StressReport(
        problem=problem.id,
        language=submission.program.language.id,
        verdict=Verdict.AC,
        seed=seed,
        confined=not submission.session.host.confinement.why_absent,
        is_interactive=bool(problem.interactor),
        has_several_answers=bool(problem.checkers),
    )
    search = start_search(submission, seed, SOUGHT)
    tell(Progress(Stage.COMPILING, 0, 1))
    try:
        submission.program.build()
    except CompileError as error:
        return replace(report, verdict=Verdict.CE, message=str(error))
    started = time.monotonic()

    def announce() -> None:
        spent = min(time.monotonic() - started, seconds)
        subject = f"({search.cases_tried} inputs passed)"
        tell(Progress(Stage.SEARCHING, int(spent), int(seconds), 0, subject))

    announce()
    witnesses = search.find(Budget(seconds), 1, announce)
    report = replace(report, cases=search.cases_tried, seconds=round(time.monotonic() - started, 3))
    if not search.cases_tried:
        raise UsageError(f"No run finished within {seconds:g} s. Give the search more --seconds.")
    if not witnesses:
        return report
    best = search.shrink(witnesses[0], Budget(SHRINK_SECONDS)).example
    hint = None
    if known_mistakes(problem):
        witnesses += search.find(Budget(FIND_SECONDS, least_runs=100), EVIDENCE)
        evidence = [witness.example for witness in witnesses]
        hint = matching_hint(submission, evidence)
    best = saved.save(problem, best)
    return replace(
        report, verdict=best.verdict, message=best.message, counterexample=best, hint=hint
    )
