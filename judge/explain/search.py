"""Tries a submission on the inputs of its problem's stress generator."""

import contextlib
from collections.abc import Callable, Collection, Iterator, Sequence

from judge.core.budget import Budget
from judge.core.findings import BrokenProblem
from judge.core.problem import Problem, Test
from judge.core.report import Run
from judge.core.shrinking import Search, Unanswered
from judge.core.streams import text_of
from judge.core.verdict import Verdict
from judge.engine.jury import Jury
from judge.engine.parallel import for_each
from judge.engine.session import KEPT_BYTES, Session
from judge.engine.submission import Submission
from judge.errors import ProblemError
from judge.kit.exploring import Case
from judge.languages.program import Program
from judge.problem.native.loader import generator_call

PATIENCE_SECONDS = 0.5
SHOWN_CHARACTERS = 1000

# The likely answers to some of the inputs, found more quickly than the sure ones.
Foresight = Callable[[Sequence[str]], dict[str, str]]
STEP_SECONDS = 0.4


def can_draw(problem: Problem) -> bool:
    stress = problem.definition.stress
    return bool(stress and problem.can_generate(stress.generator))


def can_search(problem: Problem) -> bool:
    """For wrong answers too."""
    return can_draw(problem) and problem.can_answer


def patience_seconds(submission: Submission) -> float:
    """How long a small input is worth waiting for."""
    return PATIENCE_SECONDS * submission.session.host.patience


def step_of(submission: Submission, budget: Budget, least_runs: int) -> Budget:
    """The part of the time that one search may take."""
    return budget.part(0.25, STEP_SECONDS * submission.session.host.patience, least_runs)


def start_search(
    submission: Submission, seed: int, sought: Collection[Verdict], foresee: Foresight | None = None
) -> Search:
    seconds = submission.seconds
    if Verdict.TLE not in sought:  # then a small input that takes long is only in the way
        seconds = min(seconds, patience_seconds(submission))
    return Search(_StressedSubmission(submission, seconds, foresee), seed, sought)


def random_test(text: str, answer: str | None = None) -> Test:
    """The input must be valid."""
    return Test("stress", "stress", text, answer, is_transient=True)


def try_test(
    session: Session,
    program: Program,
    test: Test,
    seconds: float,
    budget: Budget,
    is_wanted: Callable[[], bool] = lambda: True,
) -> Run:
    """A run that is charged to the budget. Raises Abandoned if it is cut short."""
    run = session.run(program, test, seconds, lambda: is_wanted() and budget.remains())
    is_idle = run.result.verdict is Verdict.TLE and run.result.cpu_seconds < seconds
    budget.charge(2 * seconds if is_idle else run.result.cpu_seconds)
    if run.result.verdict is Verdict.JE:
        raise ProblemError(run.result.message)
    return run


@contextlib.contextmanager
def blaming_helpers(jury: Jury, text: str | None = None) -> Iterator[None]:
    """Says plainly that it is the user's generator or brute force that failed, and on what."""
    try:
        yield
    except BrokenProblem as error:
        problem, file = jury.problem, error.findings[0].file
        if not problem.is_improvised:
            raise
        said = str(error).replace(" on test stress", "").replace(str(file), file.name, 1)
        if problem.reference and file == jury.reference.file:
            if text is not None:
                ending = "..." if len(text) > SHOWN_CHARACTERS else ""
                said += f"\nIts input was:\n{text[:SHOWN_CHARACTERS].rstrip()}{ending}"
            raise Unanswered(f"The brute force failed, not your program.\n{said}") from None
        role = "checker" if any(file == code.file for code in problem.checkers) else "generator"
        raise ProblemError(f"The {role} failed, not your program.\n{said}") from None


class _StressedSubmission:
    def __init__(self, submission: Submission, seconds: float, foresee: Foresight | None) -> None:
        self._submission = submission
        self._foresee = foresee
        self._likely_answers: dict[str, str] = {}
        self._seconds = seconds
        self._jury = submission.session.jury
        assert submission.problem.definition.stress
        self._call = generator_call(submission.problem.definition.stress, 0)
        self._jury.warm_up_for_inputs()

    def propose(
        self, seed: str, count: int, draws: list[int] | None, seen: Collection[int]
    ) -> list[Case]:
        with blaming_helpers(self._jury):
            cases = self._jury.propose(self._call, seed, count, draws, seen)
        is_silent = draws is None and not any(text.strip() for text, _ in cases)
        if is_silent and self._jury.problem.is_improvised:
            raise ProblemError("The generator printed nothing. Make it print one input.")
        if self._foresee and draws is None:
            self._likely_answers = self._foresee([text for text, _ in cases])
        return cases

    def why_each_invalid(self, texts: Sequence[str]) -> list[str | None]:
        return self._jury.why_each_invalid(texts)

    def try_input(self, text: str, budget: Budget, is_wanted: Callable[[], bool]) -> Run:
        session, program = self._submission.session, self._submission.program

        def run_with(answer: str | None) -> Run:
            test = random_test(text, answer)
            with blaming_helpers(self._jury, text):
                return try_test(session, program, test, self._seconds, budget, is_wanted)

        run = run_with(likely := self._likely_answers.get(text))
        if likely is None or run.result.verdict is Verdict.AC:
            return run
        with blaming_helpers(self._jury, text), session.data.open(random_test(text)) as files:
            sure = text_of(files.answer, KEPT_BYTES)
        return run if sure == run.expected else run_with(sure)

    def for_each(self, places: range, work: Callable[[int], None]) -> None:
        for_each(places, work, self._submission.jobs)
