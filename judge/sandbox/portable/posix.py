"""A program's process on macOS and Linux. It leads a process group, which is killed with it."""

import contextlib
import errno
import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import BinaryIO

import psutil

from judge.core.running import Limits
from judge.sandbox.crashes import describe_signal
from judge.sandbox.stack import after_raising_the_stack

DETACHED_FLAGS = 0
POLL_SECONDS = 0.002
BLOCK_BYTES = 512


class Process:
    describe_crash = staticmethod(describe_signal)

    def __init__(
        self,
        argv: Sequence[str],
        environment: Mapping[str, str],
        folder: str,
        files: Sequence[BinaryIO],
        limits: Limits,
    ) -> None:
        stdin, stdout, stderr, *further = files
        if not shutil.which(argv[0]):  # the shell's own failure would pass for the program's
            reason = errno.EACCES if os.path.exists(argv[0]) else errno.ENOENT
            raise OSError(reason, os.strerror(reason))
        # The watch stops a program first. These hold while the judge is suspended.
        largest = max(limits.output_bytes, limits.stderr_bytes, limits.scratch_bytes)
        backstops = "-c 0", f"-t {int(limits.cpu_seconds) + 2}", f"-f {largest // BLOCK_BYTES + 1}"
        self._popen = subprocess.Popen(
            after_raising_the_stack(argv, *backstops),
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            pass_fds=[file.fileno() for file in further],
            cwd=folder,
            env=environment,
            start_new_session=True,
        )
        self._usage: resource.struct_rusage | None = None
        self.leader = psutil.Process(self._popen.pid)

    @staticmethod
    def ticket_for(file: BinaryIO) -> int:
        """What a new process knows the file by."""
        return file.fileno()

    @staticmethod
    def undo_text_mode(printed: BinaryIO) -> None:
        """These systems write what they are given."""

    def ends_within(self, seconds: float) -> bool:
        for _ in range(round(seconds / POLL_SECONDS)):
            time.sleep(POLL_SECONDS)
            if self._reap(os.WNOHANG):
                return True
        return False

    def cpu_seconds(self, family: Sequence[psutil.Process]) -> float:
        seconds = 0.0
        for member in family:
            with contextlib.suppress(psutil.Error):
                times = member.cpu_times()
                seconds += times.user + times.system + times.children_user + times.children_system
        return seconds

    def end(self, family: Sequence[psutil.Process] = ()) -> tuple[int, float, int]:
        """Kill all that is left. Returns the exit code, CPU seconds and peak memory, if known."""
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._popen.pid, signal.SIGKILL)
        for member in family:  # which may have left the group
            with contextlib.suppress(psutil.Error):
                member.kill()
        usage = self._usage or self._reap(0)
        assert usage and self._popen.returncode is not None
        return self._popen.returncode, usage.ru_utime + usage.ru_stime, _own_peak(usage.ru_maxrss)

    def close(self) -> None:
        if not self._usage:
            self.end()

    def _reap(self, options: int) -> resource.struct_rusage | None:
        ended, status, usage = os.wait4(self._popen.pid, options)
        if ended:
            self._popen.returncode, self._usage = os.waitstatus_to_exitcode(status), usage
        return self._usage


def _own_peak(maxrss: int) -> int:
    """Linux counts in KiB, and starts a child's peak at its parent's. A lower one is then lost."""
    if sys.platform != "linux":
        return maxrss
    parents = re.findall(rb"VmHWM:\s*(\d+)", Path("/proc/self/status").read_bytes())
    return maxrss * 1024 if parents and maxrss > int(parents[0]) else 0
