"""A program's process on Windows. It starts in a Job Object, which is killed with it."""

import contextlib
import msvcrt
import os
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from typing import BinaryIO

import psutil

from judge.core.running import MIB, Limits
from judge.core.streams import CHUNK_BYTES, read_at
from judge.sandbox.crashes import describe_status
from judge.sandbox.portable import kernel

assert sys.platform == "win32"

DETACHED_FLAGS = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
CREATE_SUSPENDED = 4
THREAD_LIST_SECONDS = 0.05
# A job can only cap what is committed, which counts thread stacks and heaps that are never used.
COMMIT_MARGIN_BYTES = 2048 * MIB


class Process:
    describe_crash = staticmethod(describe_status)

    def __init__(
        self,
        argv: Sequence[str],
        environment: Mapping[str, str],
        folder: str,
        files: Sequence[BinaryIO],
        limits: Limits,
    ) -> None:
        stdin, stdout, stderr, *further = files
        temporary = kernel.short_path(environment["TMPDIR"])
        environment = {**environment, "TMPDIR": temporary, "TMP": temporary, "TEMP": temporary}
        if argv[0] == sys.executable and sys.prefix != sys.base_prefix:
            # A virtual environment's python.exe only starts the real one, and tells it this.
            environment["__PYVENV_LAUNCHER__"] = sys.executable
            argv = [vars(sys)["_base_executable"], *argv[1:]]
        handles = [self.ticket_for(file) for file in further]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        self._thread_seconds: dict[int, float] = {}
        self._threads_listed = time.monotonic()
        with contextlib.ExitStack() as on_failure:
            self._job = kernel.Job(limits.memory_bytes + COMMIT_MARGIN_BYTES)
            on_failure.callback(self._job.close)
            self._popen = subprocess.Popen(
                argv,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=folder,
                env=environment,
                startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles}),
                # Suspended, it starts nothing outside the job. In its own group, Ctrl-C spares it.
                creationflags=CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP,
            )
            on_failure.callback(self._popen.kill)
            self._handle = int(vars(self._popen)["_handle"])
            self._job.add(self._handle)
            self.leader = psutil.Process(self._popen.pid)
            self.leader.resume()
            on_failure.pop_all()

    @staticmethod
    def ticket_for(file: BinaryIO) -> int:
        """What a new process knows the file by."""
        return msvcrt.get_osfhandle(file.fileno())

    @staticmethod
    def undo_text_mode(printed: BinaryIO) -> None:
        """Run times here write CRLF for LF. Answers, checkers and messages must not see that."""
        read = written = 0
        while chunk := read_at(printed, read, CHUNK_BYTES):
            if len(chunk) == CHUNK_BYTES:
                chunk = chunk.removesuffix(b"\r")  # its LF may open the next chunk
            read += len(chunk)
            printed.seek(written)
            written += printed.write(chunk.replace(b"\r\n", b"\n"))
        printed.truncate(written)

    def ends_within(self, seconds: float) -> bool:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._popen.wait(seconds)
        return self._popen.returncode is not None

    def cpu_seconds(self, family: Sequence[psutil.Process]) -> float:
        if seconds := self._job.cpu_seconds():
            return seconds
        # Wine keeps accounts only of threads, and listing those is slow.
        if time.monotonic() - self._threads_listed > THREAD_LIST_SECONDS:
            for member in family:
                with contextlib.suppress(psutil.Error, OSError):
                    for thread in member.threads():
                        self._thread_seconds[thread.id] = thread.user_time + thread.system_time
            self._threads_listed = time.monotonic()
        return sum(self._thread_seconds.values())

    def end(self, family: Sequence[psutil.Process] = ()) -> tuple[int, float, int]:
        """Kill all that is left. Returns the exit code, CPU seconds and peak memory, if known."""
        self._job.kill()
        return self._popen.wait(), self._job.cpu_seconds(), kernel.peak_memory_of(self._handle)

    def close(self) -> None:
        self._job.close()
        self._popen.wait()
