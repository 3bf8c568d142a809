"""Waits for a program, and kills it when it passes a limit."""

from __future__ import annotations

import os
import select
import time

from judge.sandbox import scratch
from judge.sandbox.linux.launcher import confine, usage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from judge.sandbox.linux.launcher.executables import Pauses
    from judge.sandbox.linux.launcher.wire import Reply, Request

SAMPLE_SECONDS = 0.01
SAMPLES_PER_DISK_CHECK = 4
STARVATION_FACTOR = 5  # times the wall limit, after which even a queueing program is given up
LAST_WORDS_CPU_SECONDS, LAST_WORDS_WALL_SECONDS = 0.5, 5
SIGKILL = 9


class Watch:
    def __init__(
        self, pid: int, request: Request, fds: list[int], folder: str, pauses: Pauses | None
    ) -> None:
        self._pid = pid
        self._limits = request["limits"]
        self._has_children = request["may_spawn"]
        self._stdout, self._stderr = fds[1:3]
        self._folder = folder
        self._pauses = pauses
        self._own_files: list[int] = []
        self._started = self._sampled = time.monotonic()
        self._samples = 0
        self._idle_seconds = 0.0
        self._peak_memory = 0

    def finish(self, child_signals: int, hangups: tuple[int, ...]) -> Reply:
        """Also kills the program if any of `hangups` becomes readable."""
        excess = None
        awaited = [child_signals, *hangups]
        if self._pauses:
            awaited += self._pauses.await_child()
        while True:
            ready = select.select(awaited, [], [], SAMPLE_SECONDS)[0]
            if self._pauses:
                self._pauses.serve()
            if child_signals in ready:
                os.read(child_signals, 256)
            ended, status, resources = os.wait4(self._pid, os.WNOHANG)
            if ended:
                break
            if excess := "patience" if any(fd in ready for fd in hangups) else self._sample():
                if excess in ("cpu", "output") and self._limits["last_signal"]:
                    self._await_last_words(child_signals)
                os.kill(self._pid, SIGKILL)
                _, status, resources = os.wait4(self._pid, 0)
                break
        if self._has_children:
            try:  # noqa: SIM105 (contextlib is slow to import)
                os.killpg(self._pid, SIGKILL)
            except (ProcessLookupError, PermissionError):
                pass
        if self._pauses:
            self._pauses.close()
        for file in self._own_files:
            os.close(file)
        cpu_seconds = resources.ru_utime + resources.ru_stime
        self._peak_memory = max(self._peak_memory, resources.ru_maxrss * 1024)
        return {
            "error": None,
            "exit_code": os.waitstatus_to_exitcode(status),
            "cpu_seconds": cpu_seconds,
            "wall_seconds": time.monotonic() - self._started,
            "memory_bytes": self._peak_memory,
            "excess": excess or self._resource_excess(cpu_seconds) or self._disk_excess(0),
            "disk_was_full": scratch.is_full(self._folder),
        }

    def _await_last_words(self, child_signals: int) -> None:
        """Until it has ended, or has had time enough to say where it is."""
        os.kill(self._pid, self._limits["last_signal"])
        allowed = usage.usage_of(self._pid, False).cpu_seconds + LAST_WORDS_CPU_SECONDS
        deadline = time.monotonic() + LAST_WORDS_WALL_SECONDS
        while not select.select([child_signals], [], [], SAMPLE_SECONDS)[0]:
            now = usage.usage_of(self._pid, False)
            is_greedy = now.memory_bytes > 2 * self._limits["memory_bytes"]
            if is_greedy or now.cpu_seconds > allowed or time.monotonic() > deadline:
                return

    def _sample(self) -> str | None:
        if not self._own_files:  # else the kernel may forget them, and with that their rules
            self._own_files = confine.open_own_files(self._pid)
        now = usage.usage_of(self._pid, self._has_children)
        previous, self._sampled = self._sampled, time.monotonic()
        self._samples += 1
        self._peak_memory = max(self._peak_memory, now.memory_bytes)
        if not now.wants_to_run:
            self._idle_seconds += self._sampled - previous
        if excess := self._resource_excess(now.cpu_seconds):
            return excess
        if now.threads > self._limits["threads"]:
            return "threads"
        if now.cpu_seconds + self._idle_seconds > self._limits["wall_seconds"]:
            return "idle"
        if self._sampled - self._started > STARVATION_FACTOR * self._limits["wall_seconds"]:
            return "idle" if self._idle_seconds > now.cpu_seconds else "starved"
        if self._samples % SAMPLES_PER_DISK_CHECK:
            return None
        largest_file = self._limits["scratch_bytes"]
        return self._disk_excess(usage.deleted_bytes(self._pid, self._folder, largest_file))

    def _resource_excess(self, cpu_seconds: float) -> str | None:
        if self._peak_memory > self._limits["memory_bytes"]:
            return "memory"
        if os.fstat(self._stdout).st_size > self._limits["output_bytes"]:
            return "output"
        if os.fstat(self._stderr).st_size > self._limits["stderr_bytes"]:
            return "stderr"
        return "cpu" if cpu_seconds > self._limits["cpu_seconds"] else None

    def _disk_excess(self, deleted_bytes: int) -> str | None:
        size = deleted_bytes + scratch.measure(self._folder, self._limits["scratch_files"])
        return "scratch" if size > self._limits["scratch_bytes"] else None
