"""A longer search for a failing input."""

import contextlib
import functools
import time
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from judge.core.budget import Budget
from judge.core.report import Cause, CitedLine, Counterexample, Mend
from judge.core.running import Abandoned
from judge.core.shrinking import Search
from judge.core.verdict import Verdict
from judge.engine.options import Listener, Progress, Stage
from judge.engine.parallel import for_each
from judge.engine.submission import Submission
from judge.engine.testdata import InvalidTest
from judge.errors import UsageError
from judge.explain.foreseeing import foresight_for
from judge.explain.gathering import (
    ENOUGH_FAILURES,
    SMALL_BYTES,
    evidence_of,
    random_failure,
)
from judge.explain.reading.scene import FailedRun
from judge.explain.search import blaming_helpers, can_draw, can_search, start_search, step_of
from judge.kit.exploring import size_order
from judge.languages.program import CompileError
from judge.practice import saved
from judge.practice.diagnosis import usual_seconds, with_explanation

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
    is_checked: bool = True  # otherwise only crashes and limits were looked for
    has_run_dry: bool = False  # the generator had no new inputs to give
    is_saved_as_sample: bool = False
    failed_before: bool = False  # on an input saved earlier, and on no random one
    hint: str | None = None
    causes: tuple[Cause, ...] = ()
    cited_lines: dict[int, CitedLine] = {}
    mend: Mend | None = None


def stress(
    submission: Submission,
    seconds: float,
    seed: int,
    tell: Listener,
    explain_seconds: float | None = None,
) -> StressReport:
    problem = submission.problem
    if not 0 < seconds <= MAX_SECONDS:
        raise UsageError(f"The search must last above 0 and at most {MAX_SECONDS} seconds.")
    if not (can_draw(problem) if problem.is_improvised else can_search(problem)):
        raise UsageError(
            f"{problem.id} has no `stress` generator with a reference solution, so there is "
            "nothing to search with. Name your own with --generator and --brute."
        )
    with foresight_for(submission) as foresee:
        search = start_search(submission, seed, SOUGHT, foresee)
        return _searched(submission, search, seconds, seed, tell, explain_seconds)


def _searched(
    submission: Submission,
    search: Search,
    seconds: float,
    seed: int,
    tell: Listener,
    explain_seconds: float | None,
) -> StressReport:
    problem = submission.problem
    report = StressReport(
        problem=problem.id,
        language=submission.program.language.id,
        verdict=Verdict.AC,
        seed=seed,
        confined=not submission.session.host.confinement.why_absent,
        is_interactive=bool(problem.interactor),
        has_several_answers=bool(problem.checkers),
        is_checked=problem.can_answer or bool(problem.checkers),
    )
    tell(Progress(Stage.COMPILING, 0, 1))
    try:
        _build_all(submission)
    except CompileError as error:
        return replace(report, verdict=Verdict.CE, message=str(error))
    started = time.monotonic()

    def announce() -> None:
        spent = min(time.monotonic() - started, seconds)
        subject = f"({search.cases_tried} inputs passed)"
        tell(Progress(Stage.SEARCHING, int(spent), int(seconds), 0, subject))

    announce()
    budget = Budget(seconds)
    failures = _failed_before(submission, budget)
    if failures:  # then random inputs are only a way to a smaller one
        budget = step_of(submission, budget, least_runs=100)
    witnesses = search.find(budget, 1, announce)
    report = replace(report, cases=search.cases_tried, seconds=round(time.monotonic() - started, 3))
    if not search.cases_tried and not failures:
        raise UsageError(f"No run finished within {seconds:g} s. Give the search more --seconds.")
    if witnesses:
        failures.append(random_failure(search.shrink(witnesses[0], Budget(SHRINK_SECONDS)).run))
    if not failures:
        return replace(report, has_run_dry=search.has_run_dry)
    report = replace(report, failed_before=not witnesses)
    lead = min(failures, key=lambda failed: size_order(failed.run.input))
    if explain_seconds != 0:
        budget = Budget(explain_seconds or usual_seconds(submission))
        witnesses += search.find(step_of(submission, budget, least_runs=100), ENOUGH_FAILURES)
        failures += [random_failure(witness.run) for witness in witnesses]
        evidence = evidence_of(submission, [lead, *failures], (), budget)
        report, lead = with_explanation(report, evidence), evidence.smallest
    is_own = lead.test in problem.tests
    best = Counterexample.of(lead.run, lead.test.name if is_own else None)
    if not is_own or len(best.input) <= SMALL_BYTES:
        best = saved.save(problem, best)
        report = replace(report, is_saved_as_sample=bool(best.saved_as and problem.is_improvised))
    return replace(report, verdict=best.verdict, message=best.message, counterexample=best)


def _build_all(submission: Submission) -> None:
    """Side by side, and before the clock starts. Raises CompileError for the program's own."""
    jury, problem = submission.session.jury, submission.problem
    stress = problem.definition.stress
    generator = stress and problem.generator_programs.get(stress.generator)
    steps: list[Callable[[], object]] = [submission.program.build]
    if problem.reference and not problem.interactor:
        steps.append(jury.built_reference)
    steps += [functools.partial(jury.build, it) for it in (generator, *problem.checkers) if it]
    with blaming_helpers(jury):
        for_each(steps, lambda step: step(), submission.jobs)


def _failed_before(submission: Submission, budget: Budget) -> list[FailedRun]:
    """The first of the inputs that it failed on earlier, if it still fails on one."""
    problem = submission.problem
    if problem.is_improvised:  # what it failed on is a sample now, for `judge test`
        return []
    for test in *saved.saved_tests(problem), *saved.remembered_tests(problem):
        with contextlib.suppress(Abandoned, InvalidTest):  # one saved before the problem changed
            run = submission.run(test, budget.remains)
            if run.result.verdict in SOUGHT:
                return [FailedRun(test, run)]
    return []
