"""What is known of a failure before its cause is looked for."""

from typing import NamedTuple

from judge.core.budget import Budget
from judge.core.problem import Test
from judge.core.report import Cause, Mend, Run
from judge.engine.submission import Submission


class FailedRun(NamedTuple):
    test: Test  # one of the problem's own, or a random input with its answer
    run: Run
    is_secret: bool = False  # then nothing of its input or output may be told


class Evidence(NamedTuple):
    submission: Submission
    failures: tuple[FailedRun, ...]  # at least one, the smallest input first
    passing: tuple[Test, ...]  # some that the program is known to pass
    budget: Budget

    @property
    def smallest(self) -> FailedRun:
        return self.failures[0]


class Explanation(NamedTuple):
    causes: tuple[Cause, ...] = ()  # the most likely first
    mend: Mend | None = None
