"""Starts each program as a subprocess, and sees it through."""

import contextlib
import marshal
import os
import stat
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

import psutil

from judge.core.running import Abandoned, Access, Command, Limits, Outcome, Recipe
from judge.errors import JudgeError
from judge.sandbox.environment import FOR_EVERY_PROGRAM, SYSTEM_PATH, python_calling
from judge.sandbox.portable import entry, folders, keeper
from judge.sandbox.portable.system import DETACHED_FLAGS, Process
from judge.sandbox.portable.watch import Watch

# What compilers and run times need of the user's environment to find their own files.
INHERITED = """
    PATHEXT SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC APPDATA LOCALAPPDATA PROGRAMDATA PROGRAMFILES
    PROGRAMFILES(X86) USERPROFILE PROCESSOR_ARCHITECTURE INCLUDE LIB SDKROOT DEVELOPER_DIR
"""
CLOCK_SLACK_SECONDS = 5
FORBIDDEN_FOLDER = (
    "If that folder or a virus scanner forbids running programs, set TMPDIR to another."
)
# Until it executes, a new process shares the judge's open files, and Linux will not run a program
# that is open for writing. So a start waits for those before it.
STARTING = threading.Lock() if sys.platform == "linux" else contextlib.nullcontext()


class PortableRunner:
    def __init__(self, recipe: Recipe) -> None:
        self.workspace = Path(os.path.realpath(tempfile.mkdtemp(prefix="judge-")))
        self._since = psutil.Process().create_time() - CLOCK_SLACK_SECONDS
        with STARTING:
            self._keeper = subprocess.Popen(
                [*python_calling(keeper.__name__, "-P"), str(self.workspace), str(self._since)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # out of reach of Ctrl-C, and of the terminal's closing
                creationflags=DETACHED_FLAGS,
            )
        self._environment = {
            **{name: os.environ[name] for name in INHERITED.split() if name in os.environ},
            "PATH": SYSTEM_PATH,
            **dict(FOR_EVERY_PROGRAM),
            **dict(recipe.environment),
            keeper.MARKER: str(self.workspace),
        }
        self._state = threading.Condition()
        self._runs_under_way = 0
        self._closed = False

    def run(
        self,
        command: Command,
        access: Access,
        limits: Limits,
        files: Sequence[BinaryIO],
        is_wanted: Callable[[], bool],
    ) -> Outcome:
        _, stdout, stderr, *_ = files
        with self._counted(), self.borrowed_folder() as own_folder:
            folder = command.folder or str(own_folder)
            with STARTING:
                process = self._start(command, limits, files, folder)
            with contextlib.closing(process):
                for pipe in filter(_is_pipe, files):
                    pipe.close()
                watch = Watch(process, limits, stdout, stderr, folder)
                outcome = watch.finish(lambda: not self._closed and is_wanted())
        if self._closed:
            raise Abandoned
        Process.undo_text_mode(stderr)
        if not stdout.closed and not command.entry:  # entries write bytes
            Process.undo_text_mode(stdout)
        return outcome

    @contextlib.contextmanager
    def borrowed_folder(self) -> Iterator[Path]:
        with self._counted():
            folder = tempfile.mkdtemp(dir=self.workspace)
        try:
            yield Path(folder)
        finally:
            folders.remove(folder)

    def has_died(self) -> bool:
        return False

    def close(self) -> None:
        with self._state:
            if self._closed:
                return
            self._closed = True
            self._state.wait_for(lambda: not self._runs_under_way)
        keeper.clean_up(str(self.workspace), self._since)
        # Told nothing, the keeper goes on trying to remove what is still in use.
        self._keeper.communicate(b"" if self.workspace.exists() else b"done")

    @contextlib.contextmanager
    def _counted(self) -> Iterator[None]:
        with self._state:
            if self._closed:
                raise Abandoned
            self._runs_under_way += 1
        try:
            yield
        finally:
            with self._state:
                self._runs_under_way -= 1
                self._state.notify_all()

    def _start(
        self, command: Command, limits: Limits, files: Sequence[BinaryIO], folder: str
    ) -> Process:
        for file in files:
            if not _is_pipe(file):
                file.seek(0)
        environment = self._environment | {"HOME": folder, "TMPDIR": folder, "PWD": folder}
        environment.update(command.environment)
        argv = self._calling(command, files[3:]) if command.entry else command.argv
        try:
            return Process(argv, environment, folder, files, limits)
        except OSError as error:
            is_ours = Path(argv[0]).is_relative_to(self.workspace)
            remedy = f" {FORBIDDEN_FOLDER}" if is_ours else ""
            raise JudgeError(f"Cannot start {argv[0]}: {error.strerror}.{remedy}") from error

    def _calling(self, command: Command, further: Sequence[BinaryIO]) -> Sequence[str]:
        """An entry's arguments travel in a file, since a command line is short and only text."""
        tickets = [Process.ticket_for(file) for file in further]
        request = self.workspace / f"call-{os.urandom(8).hex()}"
        request.write_bytes(marshal.dumps((command.entry, command.argv, tickets)))
        return [*python_calling(entry.__name__), str(request)]


def _is_pipe(file: BinaryIO) -> bool:
    """On Windows a pipe claims to be seekable."""
    return stat.S_ISFIFO(os.fstat(file.fileno()).st_mode)
