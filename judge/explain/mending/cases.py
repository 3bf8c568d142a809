"""The inputs that versions are tried on."""

import dataclasses
import functools

from msgspec.structs import replace

from judge.core.problem import Test
from judge.core.streams import content_of, size_of
from judge.core.verdict import Verdict
from judge.explain.evidence import Evidence
from judge.explain.mending.patient import Patient
from judge.explain.mending.variation import varied
from judge.explain.mending.versions import SMALL_BYTES, UNEDITED, Case, Result, Task, result_of
from judge.explain.search import can_search
from judge.problem.native.loader import generator_call

LARGEST_BYTES = 4 << 20
MOST_OPENED, MOST_FAILED = 40, 4
SCREENED_IN_BULK, SCREENED_ONE_BY_ONE = 24, 12
FRESH_IN_BULK, FRESH_ONE_BY_ONE = 200, 32
FRESH_SEED = "mend"  # the search for a counterexample never uses it
REFERENCE_SECONDS = 0.05
TOO_HUNGRY = Verdict.TLE, Verdict.MLE


class Cases:
    def __init__(self, patient: Patient, evidence: Evidence) -> None:
        self._patient, self._evidence = patient, evidence
        self._session = evidence.submission.session
        self._problem = problem = self._session.problem
        # Without a generator or a validator, nothing vouches for a fresh input.
        self.are_fresh_valid = can_search(problem) or bool(problem.validators)

    @functools.cached_property
    def failed(self) -> list[Case]:
        """Some that are known to fail, the smallest first. Large ones only for want of others."""
        failures = self._evidence.failures[: 2 * MOST_FAILED]
        small = [it for it in failures if len(it.run.input) <= SMALL_BYTES]
        return [
            dataclasses.replace(case, is_known_to_end=failed.verdict is Verdict.WA)
            for failed in small or failures[:1]
            if (case := self.opened(failed.test))
        ]

    @functools.cached_property
    def small(self) -> list[Case]:
        """Of the problem's own tests."""
        tests = self._problem.tests
        spread = tests[:: -(-len(tests) // MOST_OPENED)] if tests else []
        ready = (test for test in spread if self._session.data.is_ready(test))
        return [case for test in ready if (case := self.opened(test, SMALL_BYTES))]

    @functools.cached_property
    def fresh(self) -> list[Case]:
        """Inputs that are no test, if the problem can answer them."""
        problem, jury, stress = self._problem, self._session.jury, self._problem.definition.stress
        if stress and can_search(problem):
            needs_programs = problem.checkers or stress.generator in problem.generator_programs
            is_in_bulk = self._patient.is_in_bulk and self._patient.reference_in_bulk
            count = FRESH_IN_BULK if is_in_bulk and not needs_programs else FRESH_ONE_BY_ONE
            texts = list(dict(jury.propose(generator_call(stress, 0), FRESH_SEED, count)))
        elif problem.can_answer and not problem.interactor:
            inputs = [case.input.decode(errors="replace") for case in self.small]
            texts = varied(inputs, FRESH_ONE_BY_ONE, FRESH_SEED)
        else:
            return []
        reasons = jury.why_each_invalid(texts)
        return self._answered([it for it, why in zip(texts, reasons, strict=True) if not why])

    def first_results(self) -> dict[Case, Result]:
        """What the program did on the cases that it is known to fail."""
        runs = {it.run.input.encode(): it.run for it in self._evidence.failures}
        wrong = [it for it in self.failed if it.input in runs and runs[it.input].output]
        return {it: Result("", runs[it.input].output) for it in wrong}

    def for_screening(self) -> list[Case]:
        """Nothing if the program fails only by being slow, which no small edit cures."""
        is_hungry = self._evidence.smallest.verdict in TOO_HUNGRY
        if not self.failed or (is_hungry and not self.failed[0].is_small):
            return []
        count = SCREENED_IN_BULK if self._patient.is_in_bulk else SCREENED_ONE_BY_ONE
        fresh = self.fresh if self.are_fresh_valid else []
        own = sorted(self.small, key=lambda case: len(case.input))
        cases = [*self.failed[:MOST_FAILED], *own[: count // 2 if fresh else count], *fresh]
        distinct: dict[bytes, Case] = {}
        for case in cases:
            distinct.setdefault(case.input, case)
        return list(distinct.values())[:count]

    def opened(self, test: Test, most_bytes: int = LARGEST_BYTES) -> Case | None:
        data = self._session.data
        with data.open_input(test)[0] as test_input:
            if size_of(test_input) > most_bytes:
                return None
        with data.open(test) as files:
            if size_of(files.answer) > 4 * most_bytes:
                return None
            return Case(test, content_of(files.input), content_of(files.answer))

    def _answered(self, texts: list[str]) -> list[Case]:
        """Those that the reference answers quickly."""
        tests = [self._problem.test_of(text, "stress", "stress") for text in texts]
        tests = [replace(test, is_transient=True) for test in tests]
        if self._problem.interactor or not tests:
            return list(filter(None, map(self.opened, tests)))
        room = bytes(8 * SMALL_BYTES)  # in place of an answer, whose size bounds the output
        tasks = [
            Task(Case(replace(test, answer=""), text.encode(), room), REFERENCE_SECONDS)
            for test, text in zip(tests, texts, strict=True)
        ]
        if reference := self._patient.reference_in_bulk:
            results = reference.run([UNEDITED], tasks)[0]
        else:
            program, bench = self._session.jury.built_reference(), self._patient.bench
            results = bench.each(tasks, lambda task: result_of(bench.run(program, task)))
        return [
            Case(replace(case.test, answer=result.output), case.input, result.output.encode())
            for (case, _), result in zip(tasks, results, strict=True)
            if not result.ending and len(result.output) < len(room)
        ]
