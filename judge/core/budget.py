"""Time to spend on a search."""

import math
import time


class Budget:
    """Time to spend. It stretches until `least_runs` are done, most of all on a busy machine."""

    WALL_STRETCH, CPU_STRETCH = 15, 4

    def __init__(self, seconds: float, least_runs: int = 0, whole: "Budget | None" = None) -> None:
        """It never outlasts the `whole` of which it is a part."""
        self._whole = whole
        self._started = time.monotonic()
        self._seconds = seconds
        self._least_runs = least_runs
        self._charges: list[float] = []

    def charge(self, cpu_seconds: float) -> None:
        self._charges.append(cpu_seconds)

    def seconds_left(self) -> float:
        return max(0.0, self._started + self._seconds - time.monotonic())

    def part(self, share: float, most_seconds: float = math.inf, least_runs: int = 0) -> "Budget":
        """A share of what is left, for one step of the work."""
        return Budget(min(share * self.seconds_left(), most_seconds), least_runs, self)

    def remains(self) -> bool:
        if self._seconds <= 0 or (self._whole and not self._whole.remains()):
            return False
        share_spent = (time.monotonic() - self._started) / self._seconds
        return share_spent < 1 or (
            len(self._charges) < self._least_runs
            and share_spent < self.WALL_STRETCH
            and sum(self._charges) < self.CPU_STRETCH * self._seconds
        )
