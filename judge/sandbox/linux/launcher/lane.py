"""One copy of the launcher, which runs one program at a time."""

from __future__ import annotations

import _socket
import marshal
import os
import resource

from judge.sandbox import scratch
from judge.sandbox.linux.launcher import wire
from judge.sandbox.linux.launcher.executables import Pauses
from judge.sandbox.linux.launcher.start import FAILED_TO_START, FAILURE_FD, Start, lowered
from judge.sandbox.linux.launcher.watch import Watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
else:
    import _signal as signal  # the same functions, without importing enum

OPEN_FILES = 256
STARTS_KEPT = 32  # each holds a descriptor
RUNS_PER_START = 50  # each run leaves rules in it, which later ones pay to copy


class Lane:
    def __init__(self, channel: int, lifeline: int, workspace: str) -> None:
        self._channel = _socket.socket(fileno=channel)
        self._hangups = channel, lifeline
        self._starts: dict[bytes, Start] = {}
        self._scratch = f"{workspace}/scratch-{os.urandom(8).hex()}"
        os.mkdir(self._scratch)
        os.chdir(self._scratch)
        os.environ.update(HOME=self._scratch, TMPDIR=self._scratch, PWD=self._scratch)
        # Where core dumps go to a program such as apport, the kernel ignores 0, but honours 1.
        resource.setrlimit(resource.RLIMIT_CORE, lowered(resource.RLIMIT_CORE, 1))
        resource.setrlimit(resource.RLIMIT_NOFILE, lowered(resource.RLIMIT_NOFILE, OPEN_FILES))

        self._failures, failure_writer = os.pipe()
        os.dup2(failure_writer, FAILURE_FD, inheritable=False)
        os.close(failure_writer)
        os.set_blocking(self._failures, False)
        self._child_signals, signal_writer = os.pipe()
        os.set_blocking(signal_writer, False)
        signal.set_wakeup_fd(signal_writer)
        signal.signal(signal.SIGCHLD, lambda number, frame: None)

    def serve(self) -> tuple[str, tuple[object, ...]]:
        """Returns only in a confined child, with the entry that it is to call and its arguments."""
        try:
            while True:
                (request, argv), fds = wire.receive(self._channel)
                try:
                    start = self._start_for(request)
                    pausing = start.request["pausing"]
                    pauses = Pauses(*pausing, start.folder) if pausing else None
                    pid = start.fork(argv, fds, pauses)
                except OSError as error:
                    wire.send(self._channel, {"error": str(error)})
                    raise EOFError from error
                if pid == 0:
                    self._channel.detach()
                    return start.request["entry"] or "", argv
                self._see_through(pid, start, fds, pauses)
        except (EOFError, ConnectionError):
            os._exit(0)

    def _start_for(self, request: bytes) -> Start:
        if request in self._starts and self._starts[request].runs == RUNS_PER_START:
            self._starts.pop(request).close()
        if request not in self._starts:
            if len(self._starts) == STARTS_KEPT:
                self._starts.pop(next(iter(self._starts))).close()
            self._starts[request] = Start(marshal.loads(request), self._scratch)
        return self._starts[request]

    def _see_through(self, pid: int, start: Start, fds: list[int], pauses: Pauses | None) -> None:
        for place in start.request["pipes"]:  # the other end must see the program close its own
            os.dup2(0, fds[place])
        watch = Watch(pid, start.request, fds, start.folder, pauses)
        reply = watch.finish(self._child_signals, self._hangups)
        if reply["exit_code"] == FAILED_TO_START:
            reply["error"] = self._failure()
        for fd in fds:
            os.close(fd)
        wire.send(self._channel, reply)
        if reply["excess"] == "patience":
            raise EOFError
        scratch.empty(self._scratch)

    def _failure(self) -> str | None:
        try:
            return os.read(self._failures, 4096).decode(errors="replace")
        except BlockingIOError:
            return None  # the program itself chose that exit code
