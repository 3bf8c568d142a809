"""What the probe saw of a Python program."""

import contextlib
import re
from collections.abc import Iterator

import msgspec

from judge.core.report import Cause
from judge.explain.reading.scene import FailedRun
from judge.kit.protocol import PROBE_MARK

NOT_FINITE = r"(?i)\b(nan|inf)\b"
NUMPY_ERRORS = {
    "divide by zero": "This divides by zero or takes the logarithm of 0, which gives infinity.",
    "invalid value": "This gives NaN, as 0/0 and the root or logarithm of a negative number do.",
    "overflow": "A value here grows too large for its numpy type.",
}


class Sighting(msgspec.Struct, frozen=True):
    line: int
    values: dict[str, str] = {}  # of the line's variables, in words such as "is 3"
    numpy_error: str = ""
    crashed: bool = False
    repeats: bool = False  # the innermost call has the arguments of outer ones
    share: float = 0  # of the time, if this is the line that takes most
    lines: tuple[int, ...] = ()  # all that ran while it was timed
    repeated_function: int | None = None  # the line of one that got the same arguments many times

    def values_in_words(self, failed: FailedRun) -> str:
        listed = ", ".join(f"`{name}` {value}" for name, value in self.values.items())
        return failed.telling(f" Here {listed[:300]}.") if listed else ""


def sightings(stderr: str) -> Iterator[Sighting]:
    for line in stderr.split("\n"):
        if line.startswith(PROBE_MARK):
            with contextlib.suppress(msgspec.DecodeError):
                yield msgspec.json.decode(line.removeprefix(PROBE_MARK), type=Sighting)


def numpy_cause(failed: FailedRun, sighting: Sighting) -> Cause | None:
    """Right programs compute NaN too, and then discard it. So it must show in the output."""
    what = NUMPY_ERRORS.get(sighting.numpy_error)
    run = failed.run
    shows = re.search(NOT_FINITE, run.output) and not re.search(NOT_FINITE, run.expected)
    if not what or not (shows or "in scalar" in run.stderr):
        return None
    remedy = "Rescale it first." if "large" in what else "Treat that case separately."
    return Cause("not_finite", sighting.line, f"{what} {remedy}{sighting.values_in_words(failed)}")
