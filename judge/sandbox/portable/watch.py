"""Waits for a program, and kills it when it passes a limit."""

import contextlib
import os
import time
from collections.abc import Callable
from typing import BinaryIO

import psutil

from judge.core.running import Excess, Limits, Outcome
from judge.sandbox import scratch
from judge.sandbox.portable import folders
from judge.sandbox.portable.system import Process

FIRST_SAMPLE_SECONDS, SAMPLE_SECONDS = 0.002, 0.01
SURVEY_SECONDS = 0.1  # between the measures that list all processes, or all its files
STARVATION_FACTOR = 5  # times the wall limit, after which even a queueing program is given up
BUSY_PERCENT = 90


class Watch:
    def __init__(
        self, process: Process, limits: Limits, stdout: BinaryIO, stderr: BinaryIO, folder: str
    ) -> None:
        self._process = process
        self._limits = limits
        self._stdout, self._stderr = stdout, stderr
        self._folder = folder
        self._family = [process.leader]
        self._started = self._surveyed = self._advanced = time.monotonic()
        self._cpu_seconds = 0.0
        self._peak_memory = 0

    def finish(self, is_wanted: Callable[[], bool]) -> Outcome:
        excess, pause = None, FIRST_SAMPLE_SECONDS
        while not excess and not self._process.ends_within(pause):
            excess = self._sample() if is_wanted() else Excess.PATIENCE
            pause = min(SAMPLE_SECONDS, pause + FIRST_SAMPLE_SECONDS)
        wall_seconds = time.monotonic() - self._started
        exit_code, cpu_seconds, peak_memory = self._process.end(self._family)
        self._cpu_seconds = max(self._cpu_seconds, cpu_seconds)
        self._peak_memory = max(self._peak_memory, peak_memory)
        return Outcome(
            exit_code,
            self._cpu_seconds,
            wall_seconds,
            self._peak_memory,
            excess or self._resource_excess() or self._disk_excess(),
            folders.is_full(self._folder),
            self._process.describe_crash(exit_code),
        )

    def _sample(self) -> Excess | None:
        now = time.monotonic()
        memory = 0
        for member in self._family:
            with contextlib.suppress(psutil.Error):
                memory += member.memory_info().rss
        self._peak_memory = max(self._peak_memory, memory)
        if (cpu_seconds := self._process.cpu_seconds(self._family)) > self._cpu_seconds:
            self._cpu_seconds, self._advanced = cpu_seconds, now
        if excess := self._resource_excess() or self._clock_excess(now):
            return excess
        if now - self._surveyed < SURVEY_SECONDS:
            return None
        self._surveyed = now
        return self._survey() or self._disk_excess()

    def _clock_excess(self, now: float) -> Excess | None:
        # Not every system tells a sleeping program from a queueing one, but the second gets a turn
        # now and then. So only the latest standstill counts as idleness.
        if self._cpu_seconds + now - self._advanced > self._limits.wall_seconds:
            return Excess.IDLE
        if now - self._started < STARVATION_FACTOR * self._limits.wall_seconds:
            return None
        return Excess.STARVED if psutil.cpu_percent(SURVEY_SECONDS) > BUSY_PERCENT else Excess.IDLE

    def _survey(self) -> Excess | None:
        leader, threads = self._process.leader, 0
        with contextlib.suppress(psutil.Error):
            self._family = [leader, *leader.children(recursive=True)]
        for member in self._family:
            with contextlib.suppress(psutil.Error):
                threads += member.num_threads()
        return Excess.THREADS if threads > self._limits.threads else None

    def _resource_excess(self) -> Excess | None:
        if self._peak_memory > self._limits.memory_bytes:
            return Excess.MEMORY
        if _size_of(self._stdout) > self._limits.output_bytes:
            return Excess.OUTPUT
        if _size_of(self._stderr) > self._limits.stderr_bytes:
            return Excess.STDERR
        return Excess.CPU if self._cpu_seconds > self._limits.cpu_seconds else None

    def _disk_excess(self) -> Excess | None:
        size = scratch.measure(self._folder, self._limits.scratch_files)
        return Excess.SCRATCH if size > self._limits.scratch_bytes else None


def _size_of(file: BinaryIO) -> int:
    """Without seeking, as the program shares the position. A pipe has been given away."""
    return 0 if file.closed else os.fstat(file.fileno()).st_size
