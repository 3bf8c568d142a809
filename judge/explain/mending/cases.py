"""The inputs that versions are tried on, and how well an output does on each."""

import functools
import io

from msgspec.structs import replace

from judge.core.checking import Right
from judge.core.problem import Test
from judge.core.rulings import TestFiles
from judge.core.streams import content_of, size_of
from judge.core.verdict import Verdict
from judge.errors import JudgeError
from judge.explain.evidence import Evidence
from judge.explain.mending.patient import Patient
from judge.explain.mending.versions import UNEDITED, Case, Result, Task
from judge.explain.search import can_search
from judge.problem.native.loader import generator_call
from judge.storage.streams import sealed_stream

SMALL_BYTES, LARGEST_BYTES = 2000, 4 << 20
MOST_OPENED = 40  # of the problem's tests
FRESH_IN_BULK, FRESH_ONE_BY_ONE = 200, 40
FRESH_SEED = "mend"  # the search for a counterexample never uses it
REFERENCE_SECONDS = 0.05
TOO_HUNGRY = Verdict.TLE, Verdict.MLE
# Marks for one run. A wrong output gets more, the nearer it comes.
PASSED, WRONG, NEARNESS, CRASHED, UNDEFINED = 1.0, 0.2, 0.3, 0.1, 0.0


class Cases:
    def __init__(self, patient: Patient, evidence: Evidence) -> None:
        self._patient, self._evidence = patient, evidence
        self._session = evidence.submission.session
        self._marks: dict[tuple[Case, str], float] = {}

    @functools.cached_property
    def failed(self) -> list[Case]:
        """Those known to fail, the smallest first."""
        opened = (self.opened(it.test, LARGEST_BYTES) for it in self._evidence.failures[:8])
        return [case for case in opened if case]

    @functools.cached_property
    def small(self) -> list[Case]:
        """Of the problem's own tests."""
        tests = self._session.problem.tests
        spread = tests[:: -(-len(tests) // MOST_OPENED)] if tests else []
        ready = (test for test in spread if self._session.data.is_ready(test))
        return [case for test in ready if (case := self.opened(test, SMALL_BYTES))]

    @functools.cached_property
    def fresh(self) -> list[Case]:
        """Random inputs, if the problem can make and answer them."""
        problem, jury = self._session.problem, self._session.jury
        if not (problem.definition.stress and can_search(problem)):
            return []
        call = generator_call(problem.definition.stress, 0)
        reference = self._patient.reference_in_bulk()
        is_quick = reference and self._patient.is_python and not problem.checkers
        is_quick = is_quick and call.generator not in problem.generator_programs
        count = FRESH_IN_BULK if is_quick else FRESH_ONE_BY_ONE
        texts = list(dict(jury.propose(call, FRESH_SEED, count)))
        reasons = jury.why_each_invalid(texts)
        return self._answered([it for it, why in zip(texts, reasons, strict=True) if not why])

    @property
    def misprints(self) -> list[tuple[Case, str]]:
        """What the program printed on small cases that it got wrong."""
        wrong = (it for it in self._evidence.failures if it.run.result.verdict is Verdict.WA)
        outputs = {it.run.input.encode(): it.run.output for it in wrong}
        return [(case, outputs[case.input]) for case in self.failed if case.input in outputs]

    def for_screening(self, count: int) -> list[Case]:
        """Nothing if the program fails only by being slow, which no small edit cures."""
        failed = [case for case in self.failed if len(case.input) <= SMALL_BYTES]
        if not failed and self._evidence.smallest.run.result.verdict in TOO_HUNGRY:
            return []
        cases = [*(failed[:4] or self.failed[:1]), *self.small[: count * 2 // 3], *self.fresh]
        return list({case.input: case for case in cases}.values())[:count] if self.failed else []

    def known_seconds(self, case: Case) -> float:
        """Enough for a program that is not too slow, on a large input."""
        return self._evidence.submission.seconds if len(case.input) > SMALL_BYTES else 0

    def opened(self, test: Test, most_bytes: int) -> Case | None:
        data = self._session.data
        with data.open_input(test)[0] as test_input:
            if size_of(test_input) > most_bytes:
                return None
        with data.open(test) as files:
            if size_of(files.answer) > 4 * most_bytes:
                return None
            return Case(test, content_of(files.input), content_of(files.answer))

    def mark(self, case: Case, result: Result) -> float:
        if result.ending:
            return UNDEFINED if result.ending.startswith("NameError") else CRASHED
        if self._session.problem.interactor:
            return PASSED
        if (key := (case, result.output)) not in self._marks:
            output = result.output.encode()
            is_right = output == case.answer or self._is_right(case, output)
            self._marks[key] = PASSED if is_right else WRONG + _nearness(case.answer, output)
        return self._marks[key]

    def _is_right(self, case: Case, output: bytes) -> bool:
        if not case.test.is_checked:
            return True
        if not self._session.problem.checkers:
            files = TestFiles(io.BytesIO(case.input), io.BytesIO(case.answer))
            return isinstance(self._session.jury.check(case.test, files, io.BytesIO(output)), Right)
        if not self._evidence.budget.remains() or (case.answer.strip() and not output.strip()):
            return False
        with (
            sealed_stream([case.input]) as test_input,
            sealed_stream([case.answer]) as answer,
            sealed_stream([output]) as printed,
        ):
            try:
                found = self._session.jury.check(case.test, TestFiles(test_input, answer), printed)
            except JudgeError:  # a checker that such an output breaks has not accepted it
                return False
        return isinstance(found, Right)

    def _answered(self, texts: list[str]) -> list[Case]:
        """Those that the reference answers quickly."""
        problem = self._session.problem
        tests = [
            replace(problem.test_of(it, "stress", "stress"), is_transient=True) for it in texts
        ]
        if tests and (reference := self._patient.reference_in_bulk()):
            room = bytes(8 * SMALL_BYTES)
            tasks = [
                Task(Case(it, text.encode(), room), REFERENCE_SECONDS)
                for it, text in zip(tests, texts, strict=True)
            ]
            return [
                Case(replace(case.test, answer=result.output), case.input, result.output.encode())
                for (case, _), result in zip(
                    tasks, reference.run([UNEDITED], tasks)[0], strict=True
                )
                if not result.ending and len(result.output) < len(room)
            ]
        cases = []
        for test in tests:
            if self._evidence.budget.remains() and (case := self.opened(test, LARGEST_BYTES)):
                answer = case.answer.decode(errors="replace")
                cases.append(Case(replace(test, answer=answer), case.input, case.answer))
        return cases


def _nearness(answer: bytes, output: bytes) -> float:
    """By the share that the two have in common at their ends."""
    answer, output = b" ".join(answer[:400].split()), b" ".join(output[:400].split())
    shared = _shared_start(answer, output)
    shared += _shared_start(answer[shared:][::-1], output[shared:][::-1])
    return NEARNESS * shared / max(1, len(answer), len(output))


def _shared_start(left: bytes, right: bytes) -> int:
    differences = (at for at, (a, b) in enumerate(zip(left, right, strict=False)) if a != b)
    return next(differences, min(len(left), len(right)))
