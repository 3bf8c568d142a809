"""How well a run has done. A wrong output gets more, the nearer it comes."""

import io
from collections.abc import Mapping

from judge.core.checking import Right
from judge.core.rulings import TestFiles
from judge.core.running import Abandoned
from judge.errors import JudgeError
from judge.explain.mending.versions import Bench, Case, Result
from judge.storage.streams import sealed_stream

PASSED, WRONG, NEARNESS, CRASHED, UNDEFINED = 1.0, 0.2, 0.3, 0.1, 0.0
COMPARED_BYTES = 400


class Marker:
    def __init__(self, bench: Bench) -> None:
        self._jury, self._budget = bench.submission.session.jury, bench.budget
        self._marks: dict[tuple[Case, str], float] = {}

    def mark(self, case: Case, result: Result) -> float:
        if result.ending:
            return UNDEFINED if result.ending.startswith("NameError") else CRASHED
        if self._jury.problem.interactor or not case.test.is_checked:
            return PASSED
        if (key := (case, result.output)) not in self._marks:
            output = result.output.encode(errors="replace")
            is_right = output == case.answer or self._is_right(case, output)
            self._marks[key] = PASSED if is_right else WRONG + _nearness(case.answer, output)
        return self._marks[key]

    def failing(self, results: Mapping[Case, Result]) -> list[Case]:
        """The smallest first."""
        failed = [case for case, result in results.items() if self.mark(case, result) < PASSED]
        return sorted(failed, key=lambda case: len(case.input))

    def _is_right(self, case: Case, output: bytes) -> bool:
        if not self._jury.problem.checkers:
            files = TestFiles(io.BytesIO(case.input), io.BytesIO(case.answer))
            return isinstance(self._jury.check(case.test, files, io.BytesIO(output)), Right)
        if case.answer.strip() and not output.strip():
            return False
        if not self._budget.remains():
            raise Abandoned
        with (
            sealed_stream([case.input]) as test_input,
            sealed_stream([case.answer]) as answer,
            sealed_stream([output]) as printed,
        ):
            try:
                found = self._jury.check(case.test, TestFiles(test_input, answer), printed)
            except JudgeError:  # a checker that such an output breaks has not accepted it
                return False
        return isinstance(found, Right)


def _nearness(answer: bytes, output: bytes) -> float:
    """By the share that the two have in common at their ends."""
    answer, output = (b" ".join(it[:COMPARED_BYTES].split()) for it in (answer, output))
    shared = _shared_start(answer, output)
    shared += _shared_start(answer[shared:][::-1], output[shared:][::-1])
    return NEARNESS * shared / max(1, len(answer), len(output))


def _shared_start(left: bytes, right: bytes) -> int:
    differences = (at for at, (a, b) in enumerate(zip(left, right, strict=False)) if a != b)
    return next(differences, min(len(left), len(right)))
