"""Runs tests side by side, with the result that running them in order would give."""

import contextlib
import threading
from collections.abc import Callable, Sequence

from judge.engine.options import Listener, Progress, Stage
from judge.engine.report import TestResult
from judge.engine.trial import Attempt
from judge.parallel import for_each
from judge.problem.model import Test
from judge.sandbox.runner import Abandoned
from judge.verdict import Verdict

RunTest = Callable[[Test, Callable[[], bool]], Attempt]


class Schedule:
    def __init__(
        self, tests: Sequence[Test], trial: RunTest, run_all: bool, tell: Listener
    ) -> None:
        self._tests = tests
        self._trial = trial
        self._run_all = run_all
        self._tell = tell
        self._lock = threading.Lock()
        self._attempts: dict[int, Attempt] = {}
        self._failures: dict[str, set[int]] = {test.group: set() for test in tests}

    def run(self, jobs: int) -> list[TestResult]:
        self._tell(Progress(Stage.JUDGING, 0, len(self._tests)))
        while pending := [place for place in self._wanted() if place not in self._attempts]:
            for_each(pending, self._attempt, jobs)
            for place, attempt in sorted(self._attempts.items()):
                if attempt.is_doubtful and self._is_wanted(place):
                    self._attempt(place, is_alone=True)
        return [self._attempts[place].result for place in self._wanted()]

    def _wanted(self) -> list[int]:
        return [place for place in range(len(self._tests)) if self._is_wanted(place)]

    def _is_wanted(self, place: int) -> bool:
        if self._run_all:
            return True
        with self._lock:
            return all(place <= failed for failed in self._failures[self._tests[place].group])

    def _attempt(self, place: int, is_alone: bool = False) -> None:
        if not self._is_wanted(place):
            return
        test = self._tests[place]
        with contextlib.suppress(Abandoned):
            result, is_doubtful, *_ = self._trial(test, lambda: self._is_wanted(place))
            with self._lock:
                self._attempts[place] = Attempt(result, is_doubtful and not is_alone)
                self._failures[test.group].discard(place)
                if result.verdict is not Verdict.AC:
                    self._failures[test.group].add(place)
                failed = sum(map(len, self._failures.values()))
                counts = len(self._attempts), len(self._tests), failed
                self._tell(Progress(Stage.JUDGING, *counts, result=result))
