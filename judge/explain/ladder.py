"""Measures how a program's time grows, on one test made at sizes that double."""

import math
import re
from collections.abc import Iterator

from msgspec.structs import replace

from judge.core.problem import Generated, Test
from judge.core.verdict import Verdict
from judge.errors import JudgeError
from judge.explain.evidence import Evidence
from judge.languages.program import Program

EXPONENTIAL = 5  # stands for any growth past the fourth power
LEAST_SIZE = 6  # a smaller number in a recipe is a setting, and no size
MOST_HALVINGS = 9
NOISE_SECONDS, ENOUGH_SECONDS, MOST_SECONDS = 0.004, 0.12, 0.7


class Ladder:
    def __init__(self, evidence: Evidence, rungs: list[Test]) -> None:
        """Each of the `rungs` has twice the size of the one before."""
        self._evidence = evidence
        self._rungs = rungs

    def exponent(self, program: Program) -> int | None:
        """The power of the size that its time follows, if that is clear."""
        times: list[float] = []
        for rung in self._rungs:
            # A virtual machine is slow to start, and uneven until it has run for a while.
            most = MOST_SECONDS + 6 * min(times, default=0)
            if (seconds := self._seconds(program, rung, most)) is None:
                return None
            times.append(seconds)
            if seconds > ENOUGH_SECONDS + 3 * min(times):
                break
        if len(times) < 2:
            return None
        before, last = (seconds - min(times) for seconds in times[-2:])
        if times[-1] >= most:  # it was stopped, so only a leap is certain
            return EXPONENTIAL if last > 2**4.5 * max(before, NOISE_SECONDS) else None
        return _exponent(before, last)

    def exponent_at_top(self, program: Program) -> int | None:
        """For a fast program, whose time shows only on the largest sizes."""
        times = [self._seconds(program, rung) for rung in (self._rungs[0], *self._rungs[-2:])]
        start, before, last = times
        if start is None or before is None or last is None or before - start < 2 * NOISE_SECONDS:
            return None
        return _exponent(before - start, last - start)

    def _seconds(self, program: Program, rung: Test, most: float = MOST_SECONDS) -> float | None:
        try:
            result = self._evidence.run(program, rung, most).result
        except JudgeError:  # the generator refuses these arguments
            return None
        return result.cpu_seconds if result.verdict in (Verdict.AC, Verdict.TLE) else None


def _exponent(before: float, last: float) -> int | None:
    if last < 5 * NOISE_SECONDS:
        return None
    power = math.log2(last / max(before, NOISE_SECONDS))
    return min(round(power), EXPONENTIAL) if power > 0.6 else None


def ladder_for(evidence: Evidence, slow: Test) -> Ladder | None:
    """From the slow test, or failing that from the first later one whose size can be set."""
    problem = evidence.submission.problem
    if problem.interactor:
        return None
    tests = problem.tests
    for test in tests[tests.index(slow) :] if slow in tests else ():
        if len(rungs := list(_halvings(test))) > 1:
            return Ladder(evidence, rungs[::-1])
    return None


def _halvings(test: Test) -> Iterator[Test]:
    """A generator's whole-number arguments are its sizes, as are those of an input of one or two."""
    if isinstance(test.input, Generated) and isinstance(test.input.args, dict):
        sizes = {name: it for name, it in test.input.args.items() if type(it) is int}
    elif isinstance(test.input, str) and re.fullmatch(r"\d{1,18}( \d{1,18})?\s*", test.input):
        sizes = {str(place): int(it) for place, it in enumerate(test.input.split())}
    else:
        return
    for halvings in range(MOST_HALVINGS + 1):
        if max(sizes.values(), default=0) >> halvings < LEAST_SIZE // 2:
            return
        scaled = {name: _halved(size, halvings) for name, size in sizes.items()}
        if isinstance(test.input, Generated) and isinstance(test.input.args, dict):
            made: Generated | str = replace(test.input, args=test.input.args | scaled)
        else:
            made = " ".join(map(str, scaled.values()))
        yield replace(test, input=made, answer="", is_checked=False)


def _halved(size: int, halvings: int) -> int:
    """An odd size stays odd, as a kernel's must."""
    return size if size < LEAST_SIZE else max(2, size >> halvings) | size % 2
