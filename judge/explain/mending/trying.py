"""Tries the edits of one attempt, the likeliest first, a batch at a time."""

import heapq
import math
from collections.abc import Mapping, Sequence

from judge.entries.screening import OUT_OF_TIME
from judge.explain.edits.edit import Edit, Kind, twins
from judge.explain.mending.attempts import Attempt
from judge.explain.mending.marking import PASSED, Marker
from judge.explain.mending.patient import Patient
from judge.explain.mending.versions import UNEDITED, Case, Result, Task

Results = dict[Case, Result]

MOST_MISPRINTS, FIRST_CHECKS = 3, 2
HASTY_SECONDS, PATIENT_SECONDS, LATE_SECONDS = 0.002, 0.02, 0.2
SECOND_CHANCES = 2
TINY_BYTES, QUICK_SECONDS = 120, 0.03
SLOWDOWN = 3  # that an edit may bring
SURE = 1.3  # an edit as common as this is built on, if only it changes something and does no harm
# What is added to an edit's rarity, to give its rank.
UNSUSPECTED = 1.5  # on a line that says nothing about failing
OFF_SCALE = 2  # if only large inputs fail, and its kind is not one of these
OF_SCALE = Kind.TYPE, Kind.SIZE, Kind.CONVERSION, Kind.CONSTANT, Kind.ADDITION, Kind.FORMAT
UNTRACED_SUSPICION = 0.7


class Trying:
    def __init__(
        self, patient: Patient, marker: Marker, attempt: Attempt, known: Results, cases: list[Case]
    ) -> None:
        """`known` are some of the attempt's results, whose wrong outputs suggest edits."""
        self._bench, self._marker = patient.bench, marker
        misprints = [
            (known[case].output, case.answer.decode(errors="replace"))
            for case in marker.failing(known)
            if known[case].output
        ]
        edits = patient.edits(attempt.text, tuple(misprints[:MOST_MISPRINTS]))
        self.edits = sorted([*edits, *twins(attempt.text, edits)], key=lambda edit: edit.rarity)
        self.versions = patient.versions(attempt.text, self.edits)
        self.results: Results = {}
        self._batch = max(1, self.versions.batch // 4)  # at first, for the commonest slips
        self._second_chances = SECOND_CHANCES
        self.sidesteps: dict[int, Results] = {}
        self.meet(cases)
        self._waiting = self._ranked()

    @property
    def next_rank(self) -> float | None:
        return self._waiting[0][0] if self._waiting else None

    def meet(self, cases: Sequence[Case]) -> None:
        """Runs the attempt on those that are new to it."""
        new = [case for case in cases if case not in self.results]
        if tasks := [Task(it, self._bench.seconds_for(it, PATIENT_SECONDS)) for it in new]:
            self.results.update(zip(new, self.versions.trace(UNEDITED, tasks), strict=True))

    def next_batch(self, must_pass: bool) -> dict[int, Results]:
        """The edits that do better than the attempt, with their results on all its cases.

        Those that do otherwise but no better go into `sidesteps`.
        """
        count = min(self._batch, len(self._waiting))
        self._batch = min(2 * self._batch, self.versions.batch)
        found: dict[int, Results] = {heapq.heappop(self._waiting)[1]: {} for _ in range(count)}
        for cases, least in self._stages():
            if not cases or not found:
                continue
            tasks = [Task(case, self._allowance(case, least)) for case in cases]
            indices = list(found)
            for index, results in zip(indices, self.versions.run(indices, tasks), strict=True):
                found[index].update(zip(cases, results, strict=True))
                if len(found[index]) == len(self.results):
                    self._give_more_time(index, found[index])
                if not self._is_promising(self.edits[index], found[index], must_pass):
                    dropped = found.pop(index)
                    if not must_pass and self._is_sidestep(dropped):
                        self.sidesteps[index] = dropped
        return found

    def may_be_right(self, results: Results) -> bool:
        """A case that may take long even for a right program does not count against it."""
        failing = self._marker.failing(results)
        return len(failing) < len(self._marker.failing(self.results)) and all(
            results[case].ending == OUT_OF_TIME == self.results[case].ending for case in failing
        )

    def _ranked(self) -> list[tuple[float, int]]:
        """Without the edits of lines that no failing run reaches."""
        failing = self._marker.failing(self.results)
        is_of_scale = not any(self._is_quick(case) for case in failing)
        suspicion = _suspicion(self.results, failing)
        ranked = []
        for index, edit in enumerate(self.edits if failing else ()):
            is_traced = suspicion and self.versions.can_trace(edit.line)
            share = suspicion.get(edit.line, 0 if is_traced else UNTRACED_SUSPICION)
            rank = edit.rarity + UNSUSPECTED * (1 - share) + self.versions.effort(index)
            rank += OFF_SCALE if is_of_scale and edit.kind not in OF_SCALE else 0
            if share and rank < math.inf:
                ranked.append((rank, index))
        return sorted(ranked)

    def _stages(self) -> list[tuple[list[Case], float]]:
        """Most edits fall at the first: one or two small cases that fail in different ways."""
        failing = self._marker.failing(self.results)
        tiny = [case for case in failing if len(case.input) <= TINY_BYTES]
        ways: dict[tuple[str, frozenset[int]], Case] = {}
        for case in tiny:
            ways.setdefault((self.results[case].ending, self.results[case].lines), case)
        # The smallest case is often a degenerate one, so it gets a typical one for company.
        others = list(ways.values())[1:] or tiny[len(tiny) // 2 :][:1]
        probes = list(dict.fromkeys([*failing[:1], *others[-1:]]))
        passing = [case for case in self.results if case not in failing and case.is_small]
        checks = sorted(passing, key=self._cost_for_coverage)[:FIRST_CHECKS]
        rest = [case for case in self.results if case not in (*probes, *checks)]
        rest.sort(key=lambda case: self.results[case].seconds)
        if not any(self._is_quick(case) for case in probes):
            return [(checks, HASTY_SECONDS), (rest, PATIENT_SECONDS), (probes, PATIENT_SECONDS)]
        return [(probes, HASTY_SECONDS), (checks, HASTY_SECONDS), (rest, PATIENT_SECONDS)]

    def _is_quick(self, case: Case) -> bool:
        result = self.results[case]
        return case.is_small and (bool(result.ending) or result.seconds < QUICK_SECONDS)

    def _cost_for_coverage(self, case: Case) -> tuple[bool, int]:
        return len(case.input) > TINY_BYTES, -len(self.results[case].lines)

    def _allowance(self, case: Case, least: float) -> float:
        before = self.results[case]
        if not case.is_small and before.ending:  # so its time says nothing of what is needed
            return self._bench.seconds_for(case, least)
        return least if before.ending == OUT_OF_TIME else least + SLOWDOWN * before.seconds

    def _give_more_time(self, index: int, results: Results) -> None:
        """To a version that is right wherever it has finished."""
        late = self._marker.failing(results)
        is_right_so_far = all(results[case].ending == OUT_OF_TIME for case in late)
        if late and is_right_so_far and len(late) < len(results) and self._second_chances:
            self._second_chances -= 1
            tasks = [Task(case, self._bench.seconds_for(case, LATE_SECONDS)) for case in late]
            results.update(zip(late, self.versions.run([index], tasks)[0], strict=True))

    def _is_sidestep(self, results: Results) -> bool:
        """A failing case goes differently, and perhaps only meets the next mistake."""
        return any(
            self.results[case].behaviour != result.behaviour
            and (self.results[case].ending or not result.ending)
            and result.ending not in (OUT_OF_TIME, "SyntaxError", "CE")
            for case, result in results.items()
            if self._marker.mark(case, self.results[case]) < PASSED
        )

    def _is_promising(self, edit: Edit, results: Results, must_pass: bool) -> bool:
        before = [self._marker.mark(case, self.results[case]) for case in results]
        after = [self._marker.mark(case, result) for case, result in results.items()]
        if must_pass or min(before) == PASSED:
            return min(after) == PASSED
        if edit.rarity <= SURE and sum(after) >= sum(before):
            return any(it.behaviour != self.results[case].behaviour for case, it in results.items())
        return sum(after) > sum(before) + 0.01


def _suspicion(results: Mapping[Case, Result], failing: Sequence[Case]) -> dict[int, float]:
    """Ochiai's measure, as a share of the highest: failing runs reach the line, and few others."""
    scores = {}
    for line in set().union(*(results[case].lines for case in failing)):
        reached = sum(line in result.lines for result in results.values())
        scores[line] = sum(line in results[case].lines for case in failing) / math.sqrt(reached)
    return {line: score / max(scores.values()) for line, score in scores.items()}
