"""Times whole commands in turns, so that a slow minute hits all of them alike."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

ROUNDS = 7
BIN = Path(sys.executable).parent


class Comparison(NamedTuple):
    ours: Callable[[], object]
    peer: Callable[[], object]
    target: float
    peer_name: str = "oj"
    before_each: Callable[[], object] = lambda: None


def run(*command: object, status: int = 0) -> str:
    """Every timed command must also give the right result."""
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode != status:
        sys.exit(f"{command} exited with {done.returncode}:\n{done.stdout[-2000:]}{done.stderr}")
    return done.stdout


def median_seconds(
    *actions: Callable[[], object], before_each: Callable[[], object] = lambda: None
) -> list[float]:
    """After one untimed round. An action that returns a float has timed itself."""
    times: list[list[float]] = [[] for _ in actions]
    for _ in range(ROUNDS + 1):
        before_each()
        for action, samples in zip(actions, times, strict=True):
            started = time.perf_counter()
            own = action()
            samples.append(own if isinstance(own, float) else time.perf_counter() - started)
    return [statistics.median(samples[1:]) for samples in times]
