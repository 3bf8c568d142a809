"""Runs tests side by side, with the result that running them in order would give."""

import itertools
import threading
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from judge.core.problem import Test
from judge.core.report import TestResult
from judge.core.running import Abandoned
from judge.core.verdict import Verdict
from judge.engine.options import Listener, Progress, Stage
from judge.engine.parallel import Cores, for_each
from judge.engine.trial import Attempt

RunTest = Callable[[Test, Callable[[], bool]], Attempt]


class Schedule:
    def __init__(
        self,
        tests: Sequence[Test],
        needless: Sequence[tuple[range, ...]] | None,
        trial: RunTest,
        cores: Cores,
        tell: Listener,
    ) -> None:
        """`needless` has the places that each test's failure cancels. None runs every test."""
        self._tests = tests
        self._needless = needless
        self._trial = trial
        self._cores = cores
        self._tell = tell
        self._lock = threading.Lock()
        self._attempts: dict[int, Attempt] = {}
        self._by_original: dict[str, Attempt] = {}  # linked tests are run once
        self._failures: set[int] = set()
        self._cancellations = [0] * len(tests)  # how many failures make each test needless

    def run(self, jobs: int) -> list[TestResult]:
        self._tell(Progress(Stage.JUDGING, 0, len(self._tests)))
        while pending := [place for place in self._wanted() if place not in self._attempts]:
            self._attempt_until_share_grows(pending, jobs)
            for place, attempt in sorted(self._attempts.items()):
                if attempt.is_doubtful:
                    self._attempt(place, is_alone=True)
        return [self._attempts[place].result for place in self._wanted()]

    def _attempt_until_share_grows(self, places: list[int], jobs: int) -> None:
        share = self._cores.share
        in_turn = itertools.takewhile(lambda _: self._cores.share == share, places)
        for_each(in_turn, self._attempt, min(jobs, share))

    def _wanted(self) -> list[int]:
        return [place for place in range(len(self._tests)) if self._is_wanted(place)]

    def _is_wanted(self, place: int) -> bool:
        with self._lock:
            return not self._cancellations[place]

    def _attempt(self, place: int, is_alone: bool = False) -> None:
        if not self._is_wanted(place):
            return
        test = self._tests[place]
        known = self._by_original.get(test.same_as or test.name)
        if known and not (is_alone and known.is_doubtful):
            result = replace(known.result, name=test.name, group=test.group)
            self._record(place, Attempt(result, known.is_doubtful))
            return
        try:
            with self._cores.all() if is_alone else self._cores.one():
                result, is_doubtful, *_ = self._trial(test, lambda: self._is_wanted(place))
        except Abandoned:
            if self._is_wanted(place):  # so its runner was closed, and trying again is no use
                raise
        else:
            self._record(place, Attempt(result, is_doubtful and not is_alone))

    def _record(self, place: int, attempt: Attempt) -> None:
        test = self._tests[place]
        with self._lock:
            self._attempts[place] = self._by_original[test.same_as or test.name] = attempt
            if place in self._failures:  # it has been run again
                self._failures.remove(place)
                self._count_cancellations(place, -1)
            if attempt.result.verdict is not Verdict.AC:
                self._failures.add(place)
                self._count_cancellations(place, 1)
            counts = len(self._attempts), len(self._tests), len(self._failures)
            self._tell(Progress(Stage.JUDGING, *counts, result=attempt.result))

    def _count_cancellations(self, failed: int, change: int) -> None:
        for span in self._needless[failed] if self._needless else ():
            for place in span:
                self._cancellations[place] += change
