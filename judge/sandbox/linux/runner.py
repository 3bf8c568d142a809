"""The judge's side of the launcher, which forks and confines each program."""

import _socket
import contextlib
import os
import select
import shutil
import signal
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from judge.core.running import Abandoned, Access, Command, Excess, Limits, Outcome, Recipe
from judge.core.streams import text_of
from judge.errors import JudgeError
from judge.sandbox import scratch
from judge.sandbox.confinement import Confinement
from judge.sandbox.crashes import describe_signal
from judge.sandbox.environment import FOR_EVERY_PROGRAM, SYSTEM_PATH, python_calling
from judge.sandbox.linux.launcher import wire
from judge.sandbox.stack import after_raising_the_stack
from judge.storage.streams import new_stream

ENVIRONMENT = (
    ("PATH", SYSTEM_PATH),
    ("USER", "judge"),  # the list of users is closed to programs
    ("LOGNAME", "judge"),
    *FOR_EVERY_PROGRAM,
)
SERVE = "judge.sandbox.linux.launcher.serve"


class ForkingRunner:
    """Runs programs from any number of threads. Creating it starts the launcher, without waiting.

    `workspace` is a private temporary folder. The launcher removes it when the runner is closed
    or the judge dies.
    """

    def __init__(self, confinement: Confinement, recipe: Recipe = Recipe()) -> None:
        self.confinement = confinement
        self.workspace = Path(os.path.realpath(tempfile.mkdtemp(prefix="judge-")))
        self._lock = threading.Lock()
        self._idle: list[_socket.socket] = []
        self._spare_folders: list[str] = []
        self._closed = False
        self._log = new_stream()
        self._control, launcher_end = _socket.socketpair()
        try:
            self._pid = self._spawn(launcher_end, recipe)
        finally:
            launcher_end.close()

    def run(
        self,
        command: Command,
        access: Access,
        limits: Limits,
        files: Sequence[BinaryIO],
        is_wanted: Callable[[], bool],
    ) -> Outcome:
        confinement = self.confinement
        request: wire.Request = {
            "entry": command.entry,
            "environment": command.environment,
            "folder": command.folder,
            "readable": access.readable,
            "writable": access.writable,
            "hidden": access.hidden,
            "may_spawn": access.may_spawn,
            "pausing": _pausing_filter() if access.is_build_script else None,
            "landlock_version": confinement.landlock_version,
            "seccomp_filter": confinement.spawning_filter
            if access.may_spawn
            else confinement.single_process_filter,
            "pipes": [place for place, file in enumerate(files) if not file.seekable()],
            "limits": limits._asdict(),
        }
        for file in files:
            if file.seekable():
                file.seek(0)
        with contextlib.ExitStack() as on_failure:
            try:
                lane = self._take_lane()
                on_failure.callback(lane.close)  # which kills the program
                wire.send(
                    lane,
                    (wire.packed(request), command.argv),
                    [file.fileno() for file in files],
                )
                for place in request["pipes"]:
                    files[place].close()
                is_reusable = self._await_reply(lane, is_wanted)
                reply: wire.Reply = wire.receive(lane)[0]
                if is_reusable and reply.get("excess") == Excess.PATIENCE:
                    raise EOFError  # nobody hung up, so it is the launcher that has gone
            except (EOFError, ConnectionError) as error:
                if self._closed:
                    raise Abandoned from None
                log = text_of(self._log, 2000).strip() or "It was killed; try again."
                raise JudgeError(f"The judge's launcher ended early. {log}") from error
            if reply["error"]:
                remedy = " If that folder forbids running programs, set TMPDIR to another."
                remedy *= f"Permission denied: '{self.workspace}" in reply["error"]
                raise JudgeError(f"Cannot start a program: {reply['error'].rstrip('.')}.{remedy}")
            with self._lock:
                if is_reusable and not self._closed:
                    self._idle.append(lane)
                    on_failure.pop_all()
        if self._closed:
            raise Abandoned
        return Outcome(
            reply["exit_code"],
            reply["cpu_seconds"],
            reply["wall_seconds"],
            reply["memory_bytes"],
            Excess(reply["excess"]) if reply["excess"] else None,
            reply["disk_was_full"],
            describe_signal(reply["exit_code"]),
        )

    def has_died(self) -> bool:
        """The launcher never writes on this socket, so anything to read is its end."""
        poller = select.poll()
        poller.register(self._control, select.POLLIN)
        return bool(poller.poll(0))

    @contextlib.contextmanager
    def borrowed_folder(self) -> Iterator[Path]:
        """An empty folder. They are reused, so that the rules which name them can be too."""
        with self._lock:
            spare = self._spare_folders.pop() if self._spare_folders else None
        folder = spare or tempfile.mkdtemp(dir=self.workspace)
        try:
            yield Path(folder)
        finally:
            with contextlib.suppress(FileNotFoundError):  # the runner was closed
                scratch.empty(folder)
                self._spare_folders.append(folder)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for lane in self._idle:
                lane.close()
            self._control.close()
        with contextlib.suppress(ChildProcessError):  # a host program may ignore SIGCHLD
            os.waitpid(self._pid, 0)
        self._log.close()
        shutil.rmtree(self.workspace, ignore_errors=True)  # in case the launcher was killed

    def _spawn(self, channel: _socket.socket, recipe: Recipe) -> int:
        preload, environment = recipe
        python = python_calling(SERVE) if preload else python_calling(SERVE, "-S")
        argv = after_raising_the_stack([*python, str(self.workspace), *preload])
        return os.posix_spawn(
            argv[0],
            argv,
            dict((*ENVIRONMENT, *environment)),
            file_actions=[
                (os.POSIX_SPAWN_DUP2, self._log.fileno(), 2),
                (os.POSIX_SPAWN_DUP2, channel.fileno(), wire.CONTROL_FD),
                (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0),
                (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
            ],
            setpgroup=0,  # out of reach of Ctrl-C, so that it lives to clean up
            setsigmask=(),
            setsigdef=signal.valid_signals() - {signal.SIGKILL, signal.SIGSTOP},
        )

    def _take_lane(self) -> _socket.socket:
        """A connection to a copy of the launcher that is running nothing."""
        with self._lock:
            if self._closed:
                raise Abandoned
            if self._idle:
                return self._idle.pop()
            lane, launcher_end = _socket.socketpair()
            try:
                wire.send(self._control, None, [launcher_end.fileno()])
            finally:
                launcher_end.close()
            return lane

    def _await_reply(self, lane: _socket.socket, is_wanted: Callable[[], bool]) -> bool:
        """False if it had to hang up, which makes the lane kill the program, reply and exit."""
        poller = select.poll()
        poller.register(lane, select.POLLIN)
        while not poller.poll(10):
            if not is_wanted():
                lane.shutdown(_socket.SHUT_WR)
                return False
        return True


def _pausing_filter() -> tuple[int, bytes]:
    from judge.sandbox.linux.syscalls import pausing_filter  # which few runs need

    return pausing_filter()
