"""Runs a problem's own programs: generators, validator, reference and checker.

They are confined like submissions. Nothing is started until it is needed.
"""

import contextlib
import os
import re
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, BinaryIO

import msgspec

from judge.errors import UsageError
from judge.findings import BrokenProblem, Finding
from judge.kit.protocol import DONE, REFUSED
from judge.languages import python
from judge.languages.choose import language_of
from judge.languages.host import Host
from judge.languages.language import Language
from judge.languages.program import CompileError, Program, without_foreign_frames
from judge.languages.start import start_program
from judge.languages.table import PYTHON
from judge.problem.model import Generated, Problem
from judge.sandbox.endings import describe_ending
from judge.sandbox.execution import Execution, capture
from judge.sandbox.model import MIB, Command, Limits
from judge.sandbox.runner import Abandoned, Runner
from judge.sandbox.streams import content_of, sealed_stream, size_of, text_of
from judge.source import Source

TASKS = "judge.kit.tasks"
LIMITS = Limits(cpu_seconds=30, wall_seconds=30, memory_bytes=4096 * MIB, output_bytes=1024 * MIB)
MESSAGE_BYTES = 2000


class Conversation(msgspec.Struct, frozen=True):
    """An interactor's account of one test."""

    reason: str | None  # why it rejects the program
    transcript: tuple[str, ...]
    was_cut_off: bool  # the program's output ended while a line was awaited
    was_flooded: bool
    last_wait_seconds: float


class Jury:
    def __init__(self, problem: Problem, host: Host) -> None:
        self.problem = problem
        self.host = host
        self._lock = threading.Lock()
        self._closed = False
        self._runners: dict[str, Runner] = {}
        self._reference: Program | None = None

    @property
    def reference_language(self) -> Language:
        assert self.problem.reference
        try:
            return language_of(self.problem.reference.name)
        except UsageError as error:
            line = self.problem.lines["solutions.0"]
            raise BrokenProblem(self.problem.finding(line, str(error))) from None

    def warm_up(self, source: Source) -> Runner:
        """The launcher for one of the problem's Python files, started now if it is not running."""
        with self._lock:
            if self._closed:
                raise Abandoned
            if source.name not in self._runners:
                runner = python.start_launcher(self.host, [source], TASKS)
                self._runners[source.name] = runner
                source.write_into(runner.workspace / "source")
            return self._runners[source.name]

    @contextlib.contextmanager
    def generate(self, call: Generated, test_name: str) -> Iterator[BinaryIO]:
        assert self.problem.generators
        arguments = call.generator, call.args, call.as_typed, call.seed
        with self._task(self.problem.generators, "generate", arguments, [], test_name) as run:
            yield run.stdout

    def warm_up_for_inputs(self) -> None:
        for source in filter(None, [self.problem.generators, self.problem.validator]):
            self.warm_up(source)

    def propose(
        self,
        call: Generated,
        seed: str,
        count: int,
        draws: list[int] | None = None,
        seen: Collection[int] = (),
    ) -> list[tuple[str, list[int]]]:
        """Random inputs with their draws, or unseen ones smaller than what `draws` makes."""
        assert self.problem.generators
        arguments = call.generator, call.args, call.as_typed, seed, count
        request = None if draws is None else (draws, list(seen))
        cases = self._ask(self.problem.generators, "propose", arguments, request)
        return [(text, made_by) for text, made_by in cases]

    def why_each_invalid(self, texts: Sequence[str]) -> list[str | None]:
        reasons: list[str | None] = [None] * len(texts)
        if self.problem.validator and texts:
            reasons = self._ask(self.problem.validator, "validate_each", (), texts)
        return reasons

    def draw(self, test_input: str, outputs: Sequence[str]) -> list[list[list[list[float]]] | None]:
        """Rows of pixels, each of one or three values. None for an output that is malformed."""
        assert self.problem.picture
        return list(self._ask(self.problem.picture, "draw", (), (test_input, outputs)))

    def why_invalid(self, test_input: BinaryIO, test_name: str) -> str | None:
        if not self.problem.validator:
            return None
        with self._task(self.problem.validator, "validate", (), [test_input], test_name) as run:
            return _refusal(run)

    def why_wrong(
        self, test_input: BinaryIO, output: BinaryIO, answer: BinaryIO, test_name: str
    ) -> str | None:
        assert self.problem.checker
        arguments = (self.problem.definition.checker.tolerance,)
        files = [test_input, output, answer]
        with self._task(self.problem.checker, "check", arguments, files, test_name) as run:
            return _refusal(run)

    def interact(
        self, files: Sequence[BinaryIO], limits: Limits, is_wanted: Callable[[], bool], name: str
    ) -> Conversation:
        """`files` are the test's input and the pipes from and to a program that has `limits`."""
        assert self.problem.interactor
        # The interactor must outlast the program, however long that is kept waiting.
        own = LIMITS._replace(
            cpu_seconds=limits.wall_seconds, wall_seconds=20 * limits.wall_seconds
        )
        source, arguments = self.problem.interactor, (limits.output_bytes,)
        with self._task(source, "interact", arguments, files, name, own, is_wanted) as run:
            return msgspec.json.decode(content_of(run.stdout), type=Conversation)

    @contextlib.contextmanager
    def solve(self, test_input: BinaryIO, test_name: str) -> Iterator[BinaryIO]:
        """The reference's answer. Its time limit is generous, so that slow machines get tests."""
        stated = self.problem.definition.limits
        seconds = max(10, 5 * stated.time)
        memory = max(LIMITS.memory_bytes, stated.memory * MIB)
        limits = Limits(seconds, seconds, memory, int(stated.output * MIB))
        reference = self.built_reference()
        with reference.run(test_input, limits) as run:
            if not run.outcome.succeeded:
                raise self._failure(f"solutions/{reference.source.name}", run, limits, test_name)
            yield run.stdout

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for runner in self._runners.values():
            runner.close()
        if self._reference:
            self._reference.close()

    def _ask(self, source: Source, task: str, arguments: tuple[object, ...], request: Any) -> Any:
        with (
            sealed_stream([msgspec.json.encode(request)]) as stdin,
            self._task(source, task, arguments, [stdin], "stress") as run,
        ):
            return msgspec.json.decode(content_of(run.stdout))

    @contextlib.contextmanager
    def _task(
        self,
        source: Source,
        task: str,
        arguments: tuple[object, ...],
        files: Sequence[BinaryIO],
        test_name: str,
        limits: Limits = LIMITS,
        is_wanted: Callable[[], bool] = lambda: True,
    ) -> Iterator[Execution]:
        runner = self.warm_up(source)
        folder = str(runner.workspace / "source")
        command = Command((f"{folder}/{source.name}", *arguments), entry=f"{TASKS}:{task}")
        access = self.host.access(*python.interpreter_files(), folder)
        with capture(runner, command, access, limits, files, is_wanted) as run:
            has_reason = run.outcome.exit_code == REFUSED and size_of(run.stdout) > 0
            if run.outcome.excess or not (run.outcome.exit_code == DONE or has_reason):
                run = run._replace(stderr=without_foreign_frames(run.stderr, PYTHON, folder))
                raise self._failure(source.name, run, limits, test_name)
            yield run

    def built_reference(self) -> Program:
        source = self.problem.reference
        assert source
        with self._lock:
            if self._closed:
                raise Abandoned
            language = self.reference_language
            self._reference = self._reference or start_program(source, language, self.host)
        try:
            self._reference.build()
        except CompileError as error:
            file = self.problem.folder / "solutions" / source.name
            message = f"does not compile. Mend it.\n{error}"
            raise BrokenProblem(Finding(file, None, message)) from None
        return self._reference

    def _failure(self, file: str, run: Execution, limits: Limits, test_name: str) -> BrokenProblem:
        stderr = re.sub(r"(?m)^Traceback.*\n(?! )", "", run.stderr)  # none of its own frames
        details = "\n".join(stderr.strip().splitlines()[-12:])[-MESSAGE_BYTES:]
        message = f"{describe_ending(run.outcome, limits)} on test {test_name}. Mend it.\n{details}"
        lines = re.findall(rf'File "{re.escape(os.path.basename(file))}", line (\d+)', run.stderr)
        line = int(lines[-1]) if lines else None
        return BrokenProblem(Finding(self.problem.folder / file, line, message.strip()))


def _refusal(run: Execution) -> str | None:
    return text_of(run.stdout, MESSAGE_BYTES) if run.outcome.exit_code == REFUSED else None
