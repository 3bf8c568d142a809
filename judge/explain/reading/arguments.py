"""What the failing calls of a function have in common."""

from collections.abc import Iterator

from judge.core.report import Cause
from judge.explain.reading.scene import Scene, Slip

EMPTY = ("[]", "()", "{}", "''", '""', "set()")
LEAST_CALLS = 3


def slips(scene: Scene) -> Iterator[Slip]:
    """An input has a line for each argument."""
    calls = [failed.run.input.splitlines() for failed in scene.failures]
    if len(calls) < LEAST_CALLS or not scene.passed:
        return
    for place, values in enumerate(zip(*calls, strict=False), 1):
        if all(value in EMPTY for value in values):
            message = f"It fails only when argument {place} is empty. Handle that case first."
            yield Slip(Cause("empty", None, message))
