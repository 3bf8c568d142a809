"""Looks for an input on which a program fails, and shrinks it."""

import itertools
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple, Protocol

from judge.core.budget import Budget
from judge.core.report import Run
from judge.core.running import Abandoned
from judge.core.verdict import Verdict
from judge.errors import ProblemError
from judge.kit.exploring import Case, fingerprint, size_order

FIRST_BATCH, LARGEST_BATCH, SHRINK_BATCH = 48, 400, 24
DRY_BATCHES, FRUITLESS_ROUNDS, FRUITLESS_DRAWINGS = 20, 4, 40


class Unanswered(ProblemError):
    """A brute force fails on an input, which so says nothing of the program."""


class Subject(Protocol):
    """A program and its source of inputs, wherever they run."""

    def propose(
        self, seed: str, count: int, draws: list[int] | None, seen: Collection[int]
    ) -> list[Case]:
        """Random inputs, or unseen ones smaller than what `draws` makes."""

    def why_each_invalid(self, texts: Sequence[str]) -> list[str | None]: ...

    def try_input(self, text: str, budget: Budget, is_wanted: Callable[[], bool]) -> Run:
        """Whatever its verdict. Raises Abandoned if it is cut short, and Unanswered."""

    def for_each(self, places: range, work: Callable[[int], None]) -> None:
        """Starts the work in order, side by side if it can."""


class Witness(NamedTuple):
    run: Run
    draws: list[int]


class Symptom(NamedTuple):
    """What tells one fault from another at a glance."""

    verdict: Verdict
    error: str = ""  # of a crash, without its values
    is_finite: bool = True
    has_right_length: bool = True

    @classmethod
    def of(cls, run: Run) -> "Symptom":
        verdict = run.result.verdict
        if verdict is Verdict.RE:
            return cls(verdict, re.split(r"[:(\d]", run.result.message)[0])
        if verdict is not Verdict.WA:
            return cls(verdict)
        is_finite = not re.search(r"(?i)\b(nan|inf|infinity)\b", run.output)
        has_right_length = not run.expected or len(run.output.split()) == len(run.expected.split())
        return cls(verdict, "", is_finite, has_right_length)


class Search:
    def __init__(self, subject: Subject, seed: int, sought: Collection[Verdict]) -> None:
        self._subject = subject
        self._seeds = (f"{seed} {batch}" for batch in itertools.count())
        self._sought = sought
        self._seen: set[int] = set()
        self._has_found = False
        self.cases_tried = self.cases_passed = 0
        self.has_run_dry = False

    def avoid(self, inputs: Iterable[str]) -> None:
        self._seen.update(map(fingerprint, inputs))

    def find(
        self, budget: Budget, enough: int, on_batch: Callable[[], object] = lambda: None
    ) -> list[Witness]:
        """Failures on random inputs, smallest first. Ends early if the generator runs dry."""
        found: list[Witness] = []
        size, dry_batches = FIRST_BATCH, 0
        while len(found) < enough and dry_batches < DRY_BATCHES and budget.remains():
            drawn = self._subject.propose(next(self._seeds), size, None, ())
            cases = self._unseen_and_valid(drawn, must_be_valid=True)
            dry_batches = 0 if cases else dry_batches + 1
            found += self._failures(cases, budget, enough - len(found), self._is_sought)
            size = min(2 * size, LARGEST_BATCH)
            on_batch()
        self.has_run_dry = dry_batches == DRY_BATCHES
        return sorted(found, key=lambda witness: size_order(witness.run.input))

    def shrink(self, witness: Witness, budget: Budget) -> Witness:
        """A smaller input with another symptom would show another fault, and is passed over."""
        symptom, fruitless = Symptom.of(witness.run), 0
        # With no draws to change, all that is left is to draw again and keep the smallest.
        patience = FRUITLESS_ROUNDS if witness.draws else FRUITLESS_DRAWINGS
        while fruitless < patience and budget.remains():
            seed, draws = next(self._seeds), witness.draws or None
            if not (proposed := self._subject.propose(seed, SHRINK_BATCH, draws, self._seen)):
                break
            largest = size_order(witness.run.input)
            cases = self._unseen_and_valid([it for it in proposed if size_order(it[0]) < largest])
            smaller = self._failures(cases, budget, 1, lambda run: Symptom.of(run) == symptom)
            witness, fruitless = (smaller[0], 0) if smaller else (witness, fruitless + 1)
        return witness

    def _is_sought(self, run: Run) -> bool:
        return run.result.verdict in self._sought

    def _unseen_and_valid(self, cases: Sequence[Case], must_be_valid: bool = False) -> list[Case]:
        unseen = {text: draws for text, draws in cases if fingerprint(text) not in self._seen}
        texts = sorted(unseen, key=size_order)
        reasons = self._subject.why_each_invalid(texts)
        if must_be_valid and reasons and all(reasons) and not self.cases_tried:
            raise ProblemError(
                f"The problem's stress generator makes invalid inputs: {reasons[0]}."
            )
        verdicts = list(zip(texts, reasons, strict=True))
        self._seen.update(fingerprint(text) for text, reason in verdicts if reason)
        return [(text, unseen[text]) for text, reason in verdicts if not reason]

    def _failures(
        self, cases: Sequence[Case], budget: Budget, enough: int, counts: Callable[[Run], bool]
    ) -> list[Witness]:
        """The first `enough` failures, in the order of the cases."""
        found: dict[int, Witness] = {}
        tried: dict[int, Verdict] = {}
        unanswered: dict[int, Unanswered] = {}

        def attempt(place: int) -> None:
            def is_wanted() -> bool:
                if not self._has_found and any(other < place for other in list(unanswered)):
                    return False
                return sum(other < place for other in list(found)) < enough and budget.remains()

            if not is_wanted():
                return
            text, draws = cases[place]
            try:
                run = self._subject.try_input(text, budget, is_wanted)
            except Abandoned:
                return
            except Unanswered as error:
                unanswered[place] = error
            else:
                tried[place] = run.result.verdict
                if counts(run):
                    found[place] = Witness(run, draws)

        self._subject.for_each(range(len(cases)), attempt)
        # Once the program has failed, that matters more than a fault of the brute force.
        if unanswered and not self._has_found and min(unanswered) < min(found, default=len(cases)):
            raise unanswered[min(unanswered)]
        self._has_found |= bool(found)
        self._seen.update(fingerprint(cases[place][0]) for place in unanswered)
        # What ran beside the last failure is forgotten, so that a seed repeats whatever -j is.
        places = sorted(found)[:enough]
        counted = [it for it in tried if len(places) < enough or it <= places[-1]]
        self._seen.update(fingerprint(cases[place][0]) for place in counted)
        self.cases_tried += len(counted)
        self.cases_passed += sum(tried[place] is Verdict.AC for place in counted)
        return [found[place] for place in places]
