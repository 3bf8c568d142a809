"""Calls a problem's Python functions, each time in a process of its own."""

import contextlib
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from judge.core.problem import JuryCode
from judge.core.running import Abandoned, Command, Execution, Limits, Runner
from judge.core.streams import content_of, size_of, text_of
from judge.engine.jury.answers import LIMITS, MESSAGE_BYTES, breakdown
from judge.kit.protocol import DONE, REFUSED
from judge.languages import python
from judge.languages.encoding import in_utf8
from judge.languages.host import Host
from judge.languages.program import without_foreign_frames
from judge.languages.table import PYTHON
from judge.sandbox.execution import capture
from judge.storage.streams import sealed_stream

TASKS = "judge.entries.tasks"


class Functions:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._lock = threading.Lock()
        self._closed = False
        self._runners: dict[Path, Runner] = {}

    def warm_up(self, code: JuryCode) -> Runner:
        """The file's launcher, started now if it is not running."""
        with self._lock:
            if self._closed:
                raise Abandoned
            if code.file not in self._runners:
                recipe = python.launcher_for(code.source, self._host, TASKS)
                self._runners[code.file] = runner = self._host.start_runner(recipe)
                in_utf8(code.source, PYTHON).write_into(runner.workspace / "source")
            return self._runners[code.file]

    @contextlib.contextmanager
    def call(
        self,
        code: JuryCode,
        task: str,
        arguments: tuple[object, ...],
        files: Sequence[BinaryIO],
        test_name: str,
        limits: Limits = LIMITS,
        is_wanted: Callable[[], bool] = lambda: True,
    ) -> Iterator[Execution]:
        runner = self.warm_up(code)
        folder = str(runner.workspace / "source")
        command = Command(
            (str(Path(folder, code.source.name)), *arguments), entry=f"{TASKS}:{task}"
        )
        access = self._host.access(*python.interpreter_files(), folder)
        with capture(runner, command, access, limits, files, is_wanted) as run:
            has_reason = run.outcome.exit_code == REFUSED and size_of(run.stdout) > 0
            if run.outcome.excess or not (run.outcome.exit_code == DONE or has_reason):
                run = run._replace(stderr=without_foreign_frames(run.stderr, PYTHON, folder))
                raise breakdown(code.file, run, limits, test_name)
            yield run

    def refusal(
        self,
        code: JuryCode,
        task: str,
        arguments: tuple[object, ...],
        files: Sequence[BinaryIO],
        test_name: str,
    ) -> str | None:
        with self.call(code, task, arguments, files, test_name) as run:
            return text_of(run.stdout, MESSAGE_BYTES) if run.outcome.exit_code == REFUSED else None

    def ask(self, code: JuryCode, task: str, arguments: tuple[object, ...], request: Any) -> Any:
        """The request and the result travel as JSON."""
        with (
            sealed_stream([msgspec.json.encode(request)]) as stdin,
            self.call(code, task, arguments, [stdin], "stress") as run,
        ):
            return msgspec.json.decode(content_of(run.stdout))

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for runner in self._runners.values():
            runner.close()
