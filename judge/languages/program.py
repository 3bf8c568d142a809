"""What programs in every language have in common."""

import contextlib
import re
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import BinaryIO

from judge.languages.host import Host
from judge.languages.table import Language
from judge.sandbox.endings import describe_ending
from judge.sandbox.execution import Execution, capture
from judge.sandbox.model import MIB, Access, Command, Excess, Limits
from judge.sandbox.runner import Runner
from judge.source import Source

BUILD_LIMITS = Limits(
    cpu_seconds=30,
    wall_seconds=60,
    memory_bytes=2048 * MIB,
    output_bytes=64 * MIB,
    stderr_bytes=4 * MIB,
    scratch_bytes=128 * MIB,
)


class CompileError(Exception):
    def __init__(self, run: Execution, messages: str) -> None:
        outcome = run.outcome
        if outcome.excess or outcome.exit_code < 0 or not messages.strip():
            messages = f"The compiler {describe_ending(outcome, BUILD_LIMITS)}.\n{messages}"
        super().__init__(messages.strip())


class Program(ABC):
    """One source with its own launcher. Build it once, run it from any thread, then close it."""

    command: Command
    access: Access
    static_bytes = 0  # the memory that its global variables claim

    def __init__(self, source: Source, language: Language, host: Host, runner: Runner) -> None:
        self.source = source
        self.language = language
        self.host = host
        self.runner = runner
        self.folder = runner.workspace / "source"
        self._build_lock = threading.Lock()
        self._build_result: Exception | bool = False

    def build(self) -> None:
        """Raises CompileError. Only the first call does the work."""
        with self._build_lock:
            if not self._build_result:
                try:
                    self._build()
                    self._build_result = True
                except Exception as error:
                    self._build_result = error
        if isinstance(self._build_result, Exception):
            raise self._build_result

    @abstractmethod
    def _build(self) -> None:
        """Set `command` and `access`, or raise CompileError."""

    @contextlib.contextmanager
    def run(
        self,
        stdin: BinaryIO,
        limits: Limits,
        is_wanted: Callable[[], bool] = lambda: True,
        pipe_out: BinaryIO | None = None,
    ) -> Iterator[Execution]:
        runner, command, access = self.runner, self.command, self.access
        with capture(runner, command, access, limits, [stdin], is_wanted, pipe_out) as run:
            outcome = run.outcome
            if self.static_bytes > limits.memory_bytes:
                outcome = outcome._replace(excess=Excess.MEMORY, memory_bytes=self.static_bytes)
            elif outcome.exit_code and not outcome.excess and self._was_refused_memory(run.stderr):
                outcome = outcome._replace(excess=Excess.MEMORY)
            yield Execution(outcome, run.stdout, self.in_own_terms(run.stderr))

    def in_own_terms(self, messages: str) -> str:
        """Messages about the judge's copy of the source, as if about the original."""
        return messages.replace(f"{self.folder}/", "")

    def error_in(self, stderr: str) -> str | None:
        """The uncaught error that `stderr` reports, in one line."""
        return None

    def close(self) -> None:
        self.runner.close()

    def _was_refused_memory(self, stderr: str) -> bool:
        last_words = stderr.splitlines()[-3:]
        return any(re.search(self.language.out_of_memory, line) for line in last_words)
