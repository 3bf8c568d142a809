"""Tries one edit, and then builds on the edits that bring the program nearer."""

import heapq
import itertools
import math
from typing import NamedTuple

from judge.explain.edits.edit import Edit
from judge.explain.mending.attempts import Attempt
from judge.explain.mending.cases import Cases
from judge.explain.mending.changes import is_small
from judge.explain.mending.confirming import Confirmation, is_enough, lines_reached
from judge.explain.mending.marking import PASSED, Marker
from judge.explain.mending.patient import Patient
from judge.explain.mending.trying import PATIENT_SECONDS, Results, Trying
from judge.explain.mending.versions import Case, Task, Versions

MOST_STEPS = 3
MOST_RARITY = 11  # of all steps together; beyond it a program is contorted, and not mended
MOST_SIDESTEPS = 20  # of one batch
MOST_RIVALS = 6  # versions of one batch that are compared on fresh inputs
# An attempt's turn comes by the rank of its next edit, and these.
FIRST_RANK, FURTHER_STEP, EARLIER_RARITY, NO_PROGRESS, SIDESTEP = 2.5, 1.0, 0.5, 3.0, 2.0


class Turn(NamedTuple):
    rank: float
    order: int
    attempt: Attempt
    results: Results
    trying: Trying | None  # once its first turn has come


class Search:
    def __init__(self, patient: Patient, cases: Cases) -> None:
        self._patient, self._marker = patient, Marker(patient.bench)
        self._confirmation = Confirmation(patient, cases, self._marker)
        self._screened = cases.for_screening()
        self._turns: list[Turn] = []
        self._order, self._opened = itertools.count(), itertools.count()
        self._texts = {patient.text}
        self._behaviours: dict[frozenset[object], float] = {}
        self._first: Results = {}  # of the learner's own program
        if self._screened:
            self._enqueue(Attempt(patient.text, patient.text), cases.first_results(), None)

    def run(self) -> Attempt | None:
        """Raises Abandoned if the time is up in the middle of a run."""
        while self._turns and self._patient.bench.budget.remains():
            _, _, attempt, results, trying = heapq.heappop(self._turns)
            if not trying and next(self._opened) >= self._patient.most_attempts:
                continue
            trying = trying or Trying(self._patient, self._marker, attempt, results, self._cases)
            trying.meet(self._cases)
            if not attempt.steps:
                self._first = trying.results
            if mend := self._take_turn(attempt, trying):
                return mend
            if trying.next_rank is not None:
                self._enqueue(attempt, trying.results, trying)
        return None

    @property
    def _cases(self) -> list[Case]:
        return [*self._screened, *self._confirmation.refutations]

    def _take_turn(self, attempt: Attempt, trying: Trying) -> Attempt | None:
        survivors = trying.next_batch(must_pass=len(attempt.steps) + 1 == MOST_STEPS)
        hopeful: list[tuple[Attempt, int]] = []
        for index in sorted(survivors):  # and so the commonest first
            edit, results = trying.edits[index], survivors[index]
            may_be_right = trying.may_be_right(results)
            is_wanted = self._is_first_to_behave_so(attempt, edit, results) or may_be_right
            if is_wanted and (child := self._child(attempt, edit)):
                self._enqueue(child, results, None)
                if may_be_right:
                    hopeful.append((child, index))
        for index in sorted(trying.sidesteps)[:MOST_SIDESTEPS]:
            edit, results = trying.edits[index], trying.sidesteps[index]
            is_wanted = self._is_first_to_behave_so(attempt, edit, results)
            if is_wanted and (child := self._child(attempt, edit)):
                self._enqueue(child, trying.results | results, None, SIDESTEP)
        trying.sidesteps.clear()
        return self._best_of(sorted(hopeful, key=lambda it: it[0].rarity), trying.versions)

    def _is_first_to_behave_so(self, attempt: Attempt, edit: Edit, results: Results) -> bool:
        """Of attempts that behave alike, only the most natural is taken further."""
        behaviour = frozenset((case, result.behaviour) for case, result in results.items())
        rarity = attempt.rarity + edit.rarity
        if is_first := rarity < self._behaviours.get(behaviour, math.inf):
            self._behaviours[behaviour] = rarity
        return is_first

    def _child(self, attempt: Attempt, edit: Edit) -> Attempt | None:
        child = attempt.after(edit)
        is_natural = child.rarity <= MOST_RARITY and is_small(child.original, child.text)
        if child.text in self._texts or not is_natural:
            return None
        self._texts.add(child.text)
        return child

    def _best_of(self, hopeful: list[tuple[Attempt, int]], versions: Versions) -> Attempt | None:
        """The most natural that passes all fresh inputs, or else the one that passes most."""
        rivals: list[tuple[float, Attempt, int]] = []
        for attempt, index in hopeful:
            agreement = self._confirmation.agreement(versions, index)
            if agreement == 1 and (mend := self._confirmed(attempt, versions, index)):
                return mend
            if 0 < agreement < 1:
                rivals.append((agreement, attempt, index))
            if len(rivals) == MOST_RIVALS:
                break
        for agreement, attempt, index in sorted(rivals, key=lambda it: -it[0]):
            if is_enough(agreement, attempt.rarity) and (
                mend := self._confirmed(attempt, versions, index)
            ):
                return mend
        return None

    def _confirmed(self, attempt: Attempt, versions: Versions, index: int) -> Attempt | None:
        if self._confirmation.may_be_chance(attempt):
            return None
        lines_run = lines_reached(list(self._first.values()))
        if not self._confirmation.keeps_the_work(attempt, lines_run, versions, index, self._cases):
            return None
        if shorter := self._without_a_step(attempt):
            return shorter
        return attempt if self._confirmation.is_accepted(attempt.text) else None

    def _without_a_step(self, attempt: Attempt) -> Attempt | None:
        """A later edit may have made an earlier one needless."""
        if not (undoings := attempt.undoings()):
            return None
        versions = self._patient.versions(attempt.text, list(undoings))
        cases, bench = self._cases, self._patient.bench
        tasks = [Task(case, bench.seconds_for(case, PATIENT_SECONDS)) for case in cases]
        results = versions.run(range(len(undoings)), tasks)
        hopeful = [
            (shorter, index)
            for index, shorter in enumerate(undoings.values())
            if not self._marker.failing(dict(zip(cases, results[index], strict=True)))
        ]
        return self._best_of(hopeful, versions)

    def _enqueue(
        self, attempt: Attempt, results: Results, trying: Trying | None, delay: float = 0
    ) -> None:
        if len(attempt.steps) == MOST_STEPS:
            return
        rank = delay + ((trying and trying.next_rank) or FIRST_RANK)
        rank += FURTHER_STEP * len(attempt.steps) + EARLIER_RARITY * attempt.rarity
        rank += NO_PROGRESS * (1 - self._progress(results))
        heapq.heappush(self._turns, Turn(rank, next(self._order), attempt, results, trying))

    def _progress(self, results: Results) -> float:
        """From 0 for the learner's program, to 1 for one that passes."""
        first = {it: self._marker.mark(it, self._first[it]) for it in results if it in self._first}
        gained = sum(self._marker.mark(case, results[case]) - mark for case, mark in first.items())
        missing = sum(PASSED - mark for mark in first.values())
        return gained / missing if missing else 0
