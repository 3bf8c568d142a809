"""Looks for an input on which a program fails, and shrinks it."""

import contextlib
import itertools
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from judge.core.problem import Problem, Test
from judge.core.report import Counterexample
from judge.core.running import Abandoned
from judge.core.streams import text_of
from judge.core.verdict import Verdict
from judge.engine.parallel import for_each
from judge.engine.submission import Submission
from judge.engine.testdata import TestFiles
from judge.engine.trial import Trial
from judge.errors import ProblemError
from judge.kit.exploring import Case, fingerprint, size_order
from judge.problem.native.loader import generator_call

KEPT_BYTES = 4 << 20
PATIENCE_SECONDS = 0.5
SHRINK_BATCH = 24
FRUITLESS_ROUNDS = 4


class Budget:
    """Time to spend. It stretches until `least_runs` are done, most of all on a busy machine."""

    WALL_STRETCH, CPU_STRETCH = 15, 4

    def __init__(self, seconds: float, least_runs: int = 0) -> None:
        self._started = time.monotonic()
        self._seconds = seconds
        self._least_runs = least_runs
        self._charges: list[float] = []

    def charge(self, cpu_seconds: float) -> None:
        self._charges.append(cpu_seconds)

    def remains(self) -> bool:
        share_spent = (time.monotonic() - self._started) / self._seconds
        return share_spent < 1 or (
            len(self._charges) < self._least_runs
            and share_spent < self.WALL_STRETCH
            and sum(self._charges) < self.CPU_STRETCH * self._seconds
        )


class Witness(NamedTuple):
    example: Counterexample
    draws: list[int]


def can_search(problem: Problem) -> bool:
    stress = problem.definition.stress
    return bool(stress and problem.can_generate(stress.generator) and problem.can_answer)


def try_test(
    trial: Trial,
    test: Test,
    files: TestFiles,
    budget: Budget,
    is_wanted: Callable[[], bool] = lambda: True,
) -> Counterexample:
    """The whole of a run, whatever its verdict. Raises Abandoned if it is cut short."""
    trial = trial._replace(kept_bytes=KEPT_BYTES)
    attempt = trial.run(test, files, lambda: is_wanted() and budget.remains())
    result = attempt.result
    is_idle = result.verdict is Verdict.TLE and result.cpu_seconds < trial.limits.cpu_seconds
    budget.charge(trial.limits.wall_seconds if is_idle else result.cpu_seconds)
    if result.verdict is Verdict.JE:
        raise ProblemError(result.message)
    return Counterexample(
        input=text_of(files.input, KEPT_BYTES),
        expected=text_of(files.answer, KEPT_BYTES),
        output=attempt.output,
        verdict=result.verdict,
        message=result.message,
        failure=result.failure,
    )


class Search:
    def __init__(self, submission: Submission, seed: int, sought: Collection[Verdict]) -> None:
        self._session = submission.session
        self._trial = submission.trial()._replace(trusts_reference=True)
        if Verdict.TLE not in sought:  # then a small input that takes long is only in the way
            limits = self._trial.limits
            seconds = min(limits.cpu_seconds, PATIENCE_SECONDS)
            limits = limits._replace(cpu_seconds=seconds, wall_seconds=2 * seconds)
            self._trial = self._trial._replace(limits=limits)
        self._jobs = submission.jobs
        self._seeds = (f"{seed} {batch}" for batch in itertools.count())
        self._sought = sought
        self._seen: set[int] = set()
        self.cases_tried = self.cases_passed = 0
        assert self._session.problem.definition.stress
        self._call = generator_call(self._session.problem.definition.stress, 0)
        self._session.jury.warm_up_for_inputs()

    def avoid(self, inputs: Iterable[str]) -> None:
        self._seen.update(map(fingerprint, inputs))

    def find(
        self, budget: Budget, enough: int, on_batch: Callable[[], object] = lambda: None
    ) -> list[Witness]:
        """Failures on random inputs, smallest first. Ends early if the generator runs dry."""
        found: list[Witness] = []
        size, dry_batches = 48, 0
        while len(found) < enough and dry_batches < 20 and budget.remains():
            drawn = self._session.jury.propose(self._call, next(self._seeds), size)
            cases = self._unseen_and_valid(drawn, must_be_valid=True)
            dry_batches = 0 if cases else dry_batches + 1
            found += self._failures(cases, budget, enough - len(found))
            size = min(2 * size, 400)
            on_batch()
        return sorted(found, key=lambda witness: size_order(witness.example.input))

    def shrink(self, witness: Witness, budget: Budget) -> Witness:
        fruitless = 0
        while fruitless < FRUITLESS_ROUNDS and budget.remains():
            proposed = self._session.jury.propose(
                self._call, next(self._seeds), SHRINK_BATCH, witness.draws, self._seen
            )
            if not proposed:
                break
            smaller = self._failures(self._unseen_and_valid(proposed), budget, enough=1)
            witness, fruitless = (smaller[0], 0) if smaller else (witness, fruitless + 1)
        return witness

    def _unseen_and_valid(self, cases: Sequence[Case], must_be_valid: bool = False) -> list[Case]:
        unseen = {text: draws for text, draws in cases if fingerprint(text) not in self._seen}
        texts = sorted(unseen, key=size_order)
        reasons = self._session.jury.why_each_invalid(texts)
        if must_be_valid and reasons and all(reasons) and not self.cases_tried:
            raise ProblemError(
                f"The problem's stress generator makes invalid inputs: {reasons[0]}."
            )
        verdicts = list(zip(texts, reasons, strict=True))
        self._seen.update(fingerprint(text) for text, reason in verdicts if reason)
        return [(text, unseen[text]) for text, reason in verdicts if not reason]

    def _failures(self, cases: Sequence[Case], budget: Budget, enough: int) -> list[Witness]:
        """The first `enough` failures, in the order of the cases."""
        found: dict[int, Witness] = {}
        tried: dict[int, Verdict] = {}

        def attempt(place: int) -> None:
            def is_wanted() -> bool:
                return sum(other < place for other in list(found)) < enough and budget.remains()

            if not is_wanted():
                return
            text, draws = cases[place]
            test = Test("stress", "stress", text, None)
            with contextlib.suppress(Abandoned), self._session.data.open_once(test, True) as files:
                example = try_test(self._trial, test, files, budget, is_wanted)
                tried[place] = example.verdict
                if example.verdict in self._sought:
                    found[place] = Witness(example, draws)

        for_each(range(len(cases)), attempt, self._jobs)
        # What ran beside the last failure is forgotten, so that a seed repeats whatever -j is.
        places = sorted(found)[:enough]
        counted = [it for it in tried if len(places) < enough or it <= places[-1]]
        self._seen.update(fingerprint(cases[place][0]) for place in counted)
        self.cases_tried += len(counted)
        self.cases_passed += sum(tried[place] is Verdict.AC for place in counted)
        return [found[place] for place in places]
