"""Tries the likeliest edits first, and builds on those that bring the program nearer."""

import heapq
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.entries.screening import OUT_OF_TIME
from judge.explain.edits.edit import Edit, Kind, applied, twins
from judge.explain.mending.cases import PASSED, SMALL_BYTES, Cases
from judge.explain.mending.changes import is_small, line_before, lines_touched
from judge.explain.mending.confirming import Confirmation
from judge.explain.mending.patient import Patient
from judge.explain.mending.versions import UNEDITED, Case, Result, Task, Versions

MOST_STEPS = 3
MOST_CASES, MOST_PROBES = 24, 2
LEAST_SECONDS, TRACE_SECONDS, PATIENT_SECONDS = 0.002, 0.02, 0.02
SLOWDOWN = 3  # that an edit may bring
SURE = 1.3  # an edit as common as this is built on, if only it does no harm
# What is added to an edit's rarity.
UNSUSPECTED = 1.5  # on a line that says nothing about failing
EXTRA_LINE = 0.5
FURTHER_STEP, EARLIER_RARITY, NO_PROGRESS = 1.0, 0.5, 3.0
OF_SCALE = Kind.TYPE, Kind.SIZE, Kind.CONVERSION, Kind.CONSTANT, Kind.ADDITION, Kind.FORMAT
HOPELESS = 20


class Step(NamedTuple):
    line: int  # of the learner's text
    kind: Kind


class Found(NamedTuple):
    text: str
    steps: tuple[Step, ...]


class Attempt(NamedTuple):
    """The program after some edits."""

    text: str
    steps: tuple[Step, ...]
    rarity: float
    results: dict[Case, Result]


class Opened(NamedTuple):
    """An attempt whose own edits are being tried."""

    edits: list[Edit]
    versions: Versions
    results: dict[Case, Result]
    waiting: list[tuple[float, int]]  # a heap of ranks, each with an edit's index


class Search:
    def __init__(self, patient: Patient, cases: Cases) -> None:
        self._patient, self._cases = patient, cases
        self._confirmation = Confirmation(patient, cases)
        self._queue: list[tuple[float, int, Attempt, Opened | None]] = []
        self._order = itertools.count()
        self._texts = {patient.text}
        self._behaviours: dict[tuple[tuple[str, str], ...], float] = {}
        self._first_marks: dict[Case, float] = {}
        self._most_lines_run = 0
        self._screened = cases.for_screening(MOST_CASES)

    def run(self) -> Found | None:
        """Raises Abandoned when the time is up."""
        misprints = {case: Result("", output) for case, output in self._cases.misprints}
        if self._screened:
            self._enqueue(Attempt(self._patient.text, (), 0, misprints), None)
        while self._queue and self._patient.bench.budget.remains():
            _, _, attempt, opened = heapq.heappop(self._queue)
            opened = opened or self._open(attempt)
            if found := self._try_batch(attempt, opened):
                return found
            if opened.waiting:
                self._enqueue(attempt, opened)
        return None

    def _enqueue(self, attempt: Attempt, opened: Opened | None) -> None:
        rank = opened.waiting[0][0] if opened else 1.5
        rank += FURTHER_STEP * len(attempt.steps) + EARLIER_RARITY * attempt.rarity
        rank += NO_PROGRESS * (1 - self._progress(attempt.results) if attempt.steps else 1)
        heapq.heappush(self._queue, (rank, next(self._order), attempt, opened))

    def _progress(self, results: dict[Case, Result]) -> float:
        """From 0 for the learner's program, to 1 for one that passes."""
        known = [case for case in results if case in self._first_marks]
        gained = sum(self._cases.mark(it, results[it]) - self._first_marks[it] for it in known)
        missing = sum(PASSED - self._first_marks[it] for it in known)
        return max(-1, gained / missing) if missing else 0

    def _open(self, attempt: Attempt) -> Opened:
        misprints = [
            (result.output, case.answer.decode(errors="replace"))
            for case, result in attempt.results.items()
            if not result.ending and self._cases.mark(case, result) < PASSED
        ]
        edits = self._patient.edits(attempt.text, tuple(misprints[:3]))
        edits = sorted([*edits, *twins(attempt.text, edits)], key=lambda edit: edit.rarity)
        opened = Opened(edits, self._patient.versions(attempt.text, edits), {}, [])
        self._catch_up(attempt, opened)
        failing = self._failing(opened.results)
        is_of_scale = all(len(case.input) > SMALL_BYTES for case in failing)
        suspicion = self._suspicion(opened.results)
        for index, edit in enumerate(edits):
            share = suspicion.get(edit.line, 0 if opened.versions.can_trace(edit.line) else 0.7)
            rank = edit.rarity + UNSUSPECTED * (1 - share) + opened.versions.effort(index)
            rank += 2 if is_of_scale and edit.kind not in OF_SCALE else 0
            if failing and (share or not suspicion) and rank < HOPELESS:
                heapq.heappush(opened.waiting, (rank, index))
        return opened

    def _catch_up(self, attempt: Attempt, opened: Opened) -> None:
        """Runs the attempt on the cases that it has not met."""
        self._screened += [it for it in self._confirmation.refutations if it not in self._screened]
        cases = [case for case in self._screened if case not in opened.results]
        tasks = [Task(case, max(TRACE_SECONDS, self._cases.known_seconds(case))) for case in cases]
        if tasks:
            opened.results.update(zip(cases, opened.versions.trace(UNEDITED, tasks), strict=True))
        if not attempt.steps:
            marks = {
                case: self._cases.mark(case, result) for case, result in opened.results.items()
            }
            self._first_marks = marks
            self._most_lines_run = _lines_run(list(opened.results.values()))

    def _failing(self, results: dict[Case, Result]) -> list[Case]:
        failing = [
            case for case, result in results.items() if self._cases.mark(case, result) < PASSED
        ]
        return sorted(failing, key=lambda case: len(case.input))

    def _suspicion(self, results: dict[Case, Result]) -> dict[int, float]:
        """Ochiai's measure, as a share of the highest: failing runs reach the line, and few others."""
        failing = [results[case].lines for case in self._failing(results)]
        scores = {}
        for line in set().union(*failing):
            reached = sum(line in result.lines for result in results.values())
            scores[line] = sum(line in lines for lines in failing) / math.sqrt(reached)
        return {line: score / max(scores.values()) for line, score in scores.items()}

    def _probes(self, opened: Opened) -> list[Case]:
        """A few failing cases that fail in different ways."""
        ways: dict[tuple[str, frozenset[int]], Case] = {}
        failing = self._failing(opened.results)
        for case in [it for it in failing if len(it.input) <= SMALL_BYTES] or failing[:1]:
            ways.setdefault((opened.results[case].ending, opened.results[case].lines), case)
        probes = list(ways.values())
        return list(dict.fromkeys([*probes[:1], *probes[-1:]]))[:MOST_PROBES]

    def _try_batch(self, attempt: Attempt, opened: Opened) -> Found | None:
        self._catch_up(attempt, opened)
        count = min(opened.versions.batch, len(opened.waiting))
        indices = [heapq.heappop(opened.waiting)[1] for _ in range(count)]
        hopeful = []
        for index, results in self._survivors(attempt, opened, indices):
            edit = opened.edits[index]
            text = applied(attempt.text, edit.replacements)
            if text in self._texts or not is_small(self._patient.text, text):
                continue
            self._texts.add(text)
            step = Step(line_before(self._patient.text, attempt.text, edit.line), edit.kind)
            rarity = attempt.rarity + edit.rarity
            rarity += EXTRA_LINE * (lines_touched(attempt.text, text) - 1)
            hopeful.append((Attempt(text, (*attempt.steps, step), rarity, results), index))
        for child, index in sorted(hopeful, key=lambda pair: pair[0].rarity):
            if self._may_be_right(child, opened) and self._is_right(child, opened.versions, index):
                return Found(child.text, child.steps)
            self._build_on(child)
        return None

    def _survivors(
        self, attempt: Attempt, opened: Opened, indices: list[int]
    ) -> Iterator[tuple[int, dict[Case, Result]]]:
        """Those that do better than the attempt, with their results on all cases."""
        probes = self._probes(opened)
        passing = [it for it in opened.results if it not in self._failing(opened.results)]
        checks = sorted(
            passing, key=lambda case: (-len(opened.results[case].lines), len(case.input))
        )
        rest = [case for case in opened.results if case not in (*probes, *checks[:2])]
        stages = [(probes, LEAST_SECONDS), (checks[:2], PATIENT_SECONDS), (rest, PATIENT_SECONDS)]
        if all(len(case.input) > SMALL_BYTES for case in probes):  # so the cheap ones come first
            stages.reverse()
        found: dict[int, dict[Case, Result]] = {index: {} for index in indices}
        for cases, least in stages:
            if not cases or not found:
                continue
            tasks = [Task(case, _allowance(opened.results[case], least)) for case in cases]
            for index, results in zip(
                list(found), opened.versions.run(list(found), tasks), strict=True
            ):
                found[index].update(zip(cases, results, strict=True))
                if not self._is_promising(attempt, opened, opened.edits[index], found[index]):
                    del found[index]
        yield from found.items()

    def _is_promising(
        self, attempt: Attempt, opened: Opened, edit: Edit, results: dict[Case, Result]
    ) -> bool:
        before = [self._cases.mark(case, opened.results[case]) for case in results]
        after = [self._cases.mark(case, result) for case, result in results.items()]
        if len(attempt.steps) + 1 == MOST_STEPS or min(before) == PASSED:
            return min(after) == PASSED
        if edit.rarity <= SURE and sum(after) >= sum(before):
            return any(result[:2] != opened.results[case][:2] for case, result in results.items())
        return sum(after) > sum(before) + 0.01

    def _may_be_right(self, child: Attempt, opened: Opened) -> bool:
        """A case that takes long even for a right program does not count against it."""
        failing = self._failing(child.results)
        return len(failing) < len(self._failing(opened.results)) and all(
            child.results[case].ending == OUT_OF_TIME == opened.results[case].ending
            for case in failing
        )

    def _is_right(self, child: Attempt, versions: Versions, index: int) -> bool:
        confirmation = self._confirmation
        news = [case for case in confirmation.refutations if case not in child.results]
        tasks = [Task(case, self._cases.known_seconds(case) + PATIENT_SECONDS) for case in news]
        if tasks:
            child.results.update(zip(news, versions.run([index], tasks)[0], strict=True))
            if set(news) & set(self._failing(child.results)):
                return False
        if not confirmation.passes_fresh_inputs(versions, index):
            return False
        return self._keeps_the_work(versions, index) and confirmation.is_accepted(child.text)

    def _keeps_the_work(self, versions: Versions, index: int) -> bool:
        """An edit that merely steps round most of the program has not found its mistake."""
        if not self._most_lines_run:
            return True
        tasks = [Task(it, TRACE_SECONDS) for it in self._screened if len(it.input) <= SMALL_BYTES]
        lines = _lines_run(versions.trace(index, tasks)) if tasks else 0
        return not lines or lines >= min(0.6 * self._most_lines_run, self._most_lines_run - 2)

    def _build_on(self, child: Attempt) -> None:
        """Of the attempts that behave alike, only the most natural is taken further."""
        behaviour = tuple(child.results[it][:2] for it in self._screened if it in child.results)
        if len(child.steps) < MOST_STEPS and child.rarity < self._behaviours.get(
            behaviour, math.inf
        ):
            self._behaviours[behaviour] = child.rarity
            self._enqueue(child, None)


def _allowance(before: Result, least: float) -> float:
    return least if before.ending == OUT_OF_TIME else least + SLOWDOWN * before.seconds


def _lines_run(results: Sequence[Result]) -> int:
    return len(set().union(*(result.lines for result in results)))
