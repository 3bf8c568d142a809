"""What a caller may choose, and what it is told on the way."""

from collections.abc import Callable
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from judge.errors import UsageError

if TYPE_CHECKING:
    from judge.core.report import TestResult

MAX_TIME_FACTOR = 100


class Options(NamedTuple):
    run_all: bool = False  # go on after a group's first failure
    fresh: bool = False  # a new interpreter for every Python test
    jobs: int | None = None  # every core by default
    time_factor: float = 1.0
    debug: bool = False  # build with checks, and as on the author's machine


def check_time_factor(factor: float) -> None:
    if not 0 < factor <= MAX_TIME_FACTOR:
        raise UsageError(f"The time factor must be above 0 and at most {MAX_TIME_FACTOR}.")


class Stage(StrEnum):
    COMPILING = "Compiling"
    GENERATING = "Generating tests"
    MEASURING = "Measuring the time limit"
    JUDGING = "Judging"
    DIAGNOSING = "Looking for the cause"
    SEARCHING = "Searching"
    VERIFYING = "Verifying"
    GRADING = "Grading"


class Progress(NamedTuple):
    stage: Stage
    done: int
    total: int
    failed: int = 0
    subject: str = ""
    result: "TestResult | None" = None  # just known; an earlier failure may yet make it moot


# Called from any thread, but never from two at once.
Listener = Callable[[Progress], None]


def ignore(progress: Progress) -> None:
    """The listener of those who do not listen."""
