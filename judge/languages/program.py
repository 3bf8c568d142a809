"""What programs in every language have in common."""

import contextlib
import functools
import os
import re
import shutil
import sys
import tempfile
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

from judge.core.cells import with_cell_places
from judge.core.endings import describe_ending
from judge.core.running import (
    MIB,
    Access,
    Command,
    Excess,
    Execution,
    Limits,
    NamedFiles,
    Outcome,
    Recipe,
)
from judge.core.source import Source
from judge.languages.encoding import in_utf8
from judge.languages.host import Host
from judge.languages.language import Language
from judge.languages.mishaps import blame_surroundings
from judge.languages.refusals import refusal_behind
from judge.sandbox.execution import capture

MESSAGE_CHARACTERS = 16_000
LAST_WORDS = 100_000  # characters; Java prints a thousand frames after its error
INSTRUMENT_BYTES = 256 * MIB  # what sanitizers need, beyond padding every allocation
BUILD_LIMITS = Limits(
    cpu_seconds=60,
    wall_seconds=90,
    memory_bytes=2048 * MIB,
    output_bytes=64 * MIB,
    stderr_bytes=4 * MIB,
    scratch_bytes=128 * MIB,
    scratch_files=10_000,
    threads=1024,
)


class CompileError(Exception):
    """The source is at fault. The text is the start of the compiler's."""

    def __init__(self, whole: str) -> None:
        super().__init__(whole[:MESSAGE_CHARACTERS])
        self.whole = whole


def without_foreign_frames(stderr: str, language: Language, folder: str) -> str:
    """Drop traceback entries from outside `folder`, and that folder from the others' paths."""
    inside = folder + os.sep
    if stderr and language.foreign_frame:
        pattern = language.foreign_frame.replace("{folder}/", re.escape(inside))
        stderr = re.sub(pattern, "", stderr, flags=re.MULTILINE)
    return stderr.replace(inside, "")


class Call(NamedTuple):
    """What a run may be given besides its input."""

    arguments: Sequence[str] = ()
    folder: Path | None = None  # to work in, instead of an empty one
    readable: Sequence[str] = ()
    files: NamedFiles | None = None


class Program(ABC):
    """One source on a launcher. Build it once, run it from any thread, then close it."""

    access: Access
    warnings = ""  # the compiler's, if the language is a debugging variant
    static_bytes = 0  # the memory that its global variables claim

    def __init__(
        self, source: Source, language: Language, host: Host, launcher: Recipe = Recipe()
    ) -> None:
        self.source = source  # as it was saved
        self._copy = in_utf8(source, language)  # what its tools are given
        self.language = language
        self.host = host
        shared = host.pool and host.pool.runner(launcher)
        self._owns_runner = not shared
        self.runner = shared or host.start_runner(launcher)
        self.home = Path(tempfile.mkdtemp(dir=self.runner.workspace))
        self.folder = self.home / "source"
        self._build_lock = threading.Lock()
        self._builder: threading.Thread | None = None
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

    def start_building(self) -> None:
        """Returns at once. `build` then waits for the result."""

        def build_quietly() -> None:
            with contextlib.suppress(Exception):
                self.build()

        self._builder = threading.Thread(target=build_quietly, daemon=True)
        self._builder.start()

    def is_built_within(self, seconds: float) -> bool:
        """Waits for the build that `start_building` began, whether it succeeds or not."""
        assert self._builder
        self._builder.join(seconds)
        return not self._builder.is_alive()

    def compiles(self) -> bool:
        try:
            self.build()
        except CompileError:
            return False
        return True

    @abstractmethod
    def _build(self) -> None:
        """Set `access`, or raise CompileError."""

    @abstractmethod
    def command(self, limits: Limits) -> Command:
        """What runs the built program."""

    @contextlib.contextmanager
    def run(
        self,
        stdin: BinaryIO,
        limits: Limits,
        is_wanted: Callable[[], bool] = lambda: True,
        pipe_out: BinaryIO | None = None,
        call: Call | None = None,
    ) -> Iterator[Execution]:
        call = call or Call()
        names = call.files or (None if pipe_out else self._files_reopened_locally)
        with contextlib.ExitStack() as stack:
            if not names:
                yield stack.enter_context(self._run(stdin, limits, is_wanted, pipe_out, call))
                return
            from judge.languages.named_files import run_with_files

            folder = call.folder or stack.enter_context(self.runner.borrowed_folder())
            start = functools.partial(
                self._run, is_wanted=is_wanted, pipe_out=None, call=call._replace(folder=folder)
            )
            yield stack.enter_context(
                run_with_files(start, self._copy, names, folder, stdin, limits)
            )

    @functools.cached_property
    def _files_reopened_locally(self) -> NamedFiles | None:
        if not self.language.is_local:
            return None
        from judge.languages.named_files import reopened_by

        return reopened_by(self._copy)

    @contextlib.contextmanager
    def _run(
        self,
        stdin: BinaryIO,
        limits: Limits,
        is_wanted: Callable[[], bool],
        pipe_out: BinaryIO | None,
        call: Call,
    ) -> Iterator[Execution]:
        if self.language.is_debugging:
            limits = limits._replace(memory_bytes=3 * limits.memory_bytes + INSTRUMENT_BYTES)
        runner, command, access = self.runner, self.command(limits), self.access
        if self.language.stack_signal:
            limits = limits._replace(last_signal=self.language.stack_signal)
        command = command._replace(argv=(*command.argv, *call.arguments))
        access = access._replace(readable=(*access.readable, *call.readable))
        if call.folder:
            places = [(name, str(call.folder)) for name in ("HOME", "TMPDIR", "PWD")]
            environment = *command.environment, *places
            command = command._replace(folder=str(call.folder), environment=environment)
        with capture(runner, command, access, limits, [stdin], is_wanted, pipe_out) as run:
            if self.source.driver:
                from judge.languages.driving import without_time_marks

                run = without_time_marks(run)
            yield run._replace(outcome=self._explained(run), stderr=self.in_own_terms(run.stderr))

    def remarks(self, memory_bytes: int) -> tuple[str, ...]:
        """What its author should know, whatever the verdict."""
        if self.static_bytes <= memory_bytes:
            return ()
        return (
            f"The program's global arrays take {self.static_bytes // MIB} MiB, and the limit is "
            f"{memory_bytes // MIB} MiB. Only what it touches counts here, but some judges count it all.",
        )

    def in_own_terms(self, messages: str) -> str:
        """Messages about the judge's copy of the source, as if about the original."""
        messages = without_foreign_frames(messages, self.language, str(self.folder))
        return with_cell_places(messages, self.source.name, self.source.content)

    def error_in(self, stderr: str) -> str | None:
        """The uncaught error that `stderr` reports, in one line."""
        found = list(re.finditer(self.language.error or "(?!)", stderr[-LAST_WORDS:], re.MULTILINE))
        if not found:
            return None
        parts = found[-1].groupdict()
        place = f" ({parts.get('cell') or ''}line {parts['line']})" if parts.get("line") else ""
        return parts["what"][:200].rstrip(".") + place

    def close(self) -> None:
        if self._owns_runner:
            self.runner.close()
        if self._builder:
            self._builder.join()
        # The builder may have made its folders again.
        shutil.rmtree(self.runner.workspace if self._owns_runner else self.home, ignore_errors=True)

    def _driven(self, path: Path) -> Path:
        """The Python file to start, so that `path` runs. Comes after `access` is set."""
        if not self.source.driver:
            return path
        from judge.languages.driving import install

        script = install(self.source.driver, path, self.home / "driver")
        self.access = self.access._replace(readable=(*self.access.readable, str(script.parent)))
        return script

    def _check_built(self, run: Execution) -> None:
        outcome, messages = run.outcome, self.in_own_terms(run.stderr).strip()
        if outcome.succeeded:
            return
        blame_surroundings(run, self.folder)
        ending = f"The compiler {describe_ending(outcome, BUILD_LIMITS)}."
        if outcome.excess or outcome.crash or not messages:
            messages = f"{ending}\n{messages}".strip()
        raise CompileError(messages)

    def _explained(self, run: Execution) -> Outcome:
        """With the cause of a failure that no limit accounts for."""
        outcome = run.outcome
        if outcome.excess or not outcome.exit_code:
            return outcome
        was_refused_memory = re.search(
            self.language.out_of_memory or "(?!)", run.stderr, re.MULTILINE
        )
        if was_refused_memory or self._is_too_large_to_load():
            return outcome._replace(excess=Excess.MEMORY)
        if self.host.confinement.why_absent:
            return outcome
        return outcome._replace(refusal=refusal_behind(run, self._copy))

    def _is_too_large_to_load(self) -> bool:
        """The kernel kills a program at its start if its globals exceed the machine's memory."""
        if not self.static_bytes or sys.platform == "win32":
            return False
        return self.static_bytes > os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
