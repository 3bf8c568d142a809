"""Runs one program on one test and gives the verdict."""

import contextlib
import shutil
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from judge.core.checking import Wrong
from judge.core.problem import Test
from judge.core.report import TestResult
from judge.core.rulings import (
    STILL_TALKING,
    Ruling,
    TestFiles,
    result_of,
    rule_on_dialogue,
    rule_on_ending,
    rule_on_output,
    without_provoked_error,
)
from judge.core.running import Abandoned, Excess, Execution, Limits
from judge.core.streams import are_equal, text_of
from judge.core.verdict import Verdict
from judge.engine.interaction import interact
from judge.engine.jury import Jury
from judge.errors import ProblemError
from judge.languages.program import Call, Program
from judge.storage.streams import sealed_stream

if TYPE_CHECKING:  # only function problems pay for loading it
    from judge.kit.values.signature import Signature

# A program may run this far past its limit. One that ends in between is run again, alone.
OVERTIME = 1.25
LONG_DIALOGUE_FACTOR = 10
HEADER_SUFFIXES = (".h", ".hh", ".hpp")


class Attempt(NamedTuple):
    result: TestResult
    is_doubtful: bool  # it failed, perhaps only because other programs ran beside it
    output: str = ""  # these two as far as the trial keeps them
    stderr: str = ""


class Trial(NamedTuple):
    jury: Jury
    program: Program
    limits: Limits
    kept_bytes: int = 0  # of the output, for those who show more than an excerpt

    def run(
        self, test: Test, files: TestFiles, is_wanted: Callable[[], bool] = lambda: True
    ) -> Attempt:
        """Raises Abandoned if `is_wanted` turns false."""
        allowed = self.limits._replace(cpu_seconds=self.limits.cpu_seconds * OVERTIME)
        if self.jury.signature:
            return self._call(self.jury.signature, test, files, allowed, is_wanted)
        if not self.jury.problem.interactor:
            with self._start(test, files.input, allowed, is_wanted) as run:
                if run.outcome.excess is Excess.PATIENCE:
                    raise Abandoned
                ruling = rule_on_ending(run, self.limits, self.program.error_in)
                ruling = ruling or self._check(test, files, run.stdout)
                return self._attempt(test, files, run, ruling)
        # The two only take turns, and waking another core costs several times a whole exchange.
        with self.jury.seats.taken() as core:
            allowed = allowed._replace(core=core)
            records = test.is_sample or self.kept_bytes > 0
            attempt, was_held_up = self._converse(test, files, allowed, is_wanted, records)
            if was_held_up:
                patient = allowed._replace(wall_seconds=LONG_DIALOGUE_FACTOR * allowed.wall_seconds)
                attempt, _ = self._converse(test, files, patient, is_wanted, records=False)
        return attempt

    def _call(
        self,
        signature: "Signature",
        test: Test,
        files: TestFiles,
        allowed: Limits,
        is_wanted: Callable[[], bool],
    ) -> Attempt:
        from judge.core import calls

        extra = calls.driver_allowance(files)
        allowed = allowed._replace(
            cpu_seconds=allowed.cpu_seconds + extra, wall_seconds=allowed.wall_seconds + extra
        )
        with self._start(test, files.input, allowed, is_wanted) as run:
            if run.outcome.excess is Excess.PATIENCE:
                raise Abandoned
            run = calls.without_driver_time(run, extra)
            ruling, run = calls.rule_on_call(signature, files, run, self.limits)
            ruling = ruling or rule_on_ending(run, self.limits, self.program.error_in)
            attempt = self._attempt(
                test, files, run, ruling or self._check(test, files, run.stdout)
            )
            result = calls.with_call(signature, attempt.result, files, run.stdout)
        return attempt._replace(result=result)

    @contextlib.contextmanager
    def _start(
        self,
        test: Test,
        stdin: BinaryIO,
        limits: Limits,
        is_wanted: Callable[[], bool],
        pipe_out: BinaryIO | None = None,
    ) -> Iterator[Execution]:
        """A program starts among its own data files and the test's, if there are any."""
        source, settings = self.program.source, test.settings
        code = (*self.program.language.suffixes, *HEADER_SUFFIXES)
        call = Call(settings.arguments, files=self.jury.problem.definition.named_files())
        with contextlib.ExitStack() as stack:
            if settings.files or any(not name.endswith(code) for name, _ in source.helpers):
                folder = stack.enter_context(self.program.runner.borrowed_folder())
                source.write_into(folder)
                if settings.files:
                    shutil.copytree(settings.files, folder, dirs_exist_ok=True)
                given = [path.stat().st_size for path in folder.rglob("*")]
                limits = limits._replace(
                    scratch_bytes=limits.scratch_bytes + sum(given),
                    scratch_files=limits.scratch_files + len(given),
                )
                call = call._replace(folder=folder)
            yield stack.enter_context(self.program.run(stdin, limits, is_wanted, pipe_out, call))

    def _converse(
        self,
        test: Test,
        files: TestFiles,
        limits: Limits,
        is_wanted: Callable[[], bool],
        records: bool,
    ) -> tuple[Attempt, bool]:
        """Also whether it was the interactor or the recording that used up the program's time."""

        def start(
            stdin: BinaryIO, stdout: BinaryIO, has_time: Callable[[], bool]
        ) -> contextlib.AbstractContextManager[Execution]:
            return self._start(test, stdin, limits, lambda: is_wanted() and has_time(), stdout)

        with interact(self.jury, start, test, files, limits, records) as interaction:
            run, conversation, was_slowed = interaction
            if not is_wanted():
                raise Abandoned
            if isinstance(conversation, ProblemError):
                ruling = Ruling(Verdict.JE, Wrong(str(conversation)))
                return self._attempt(test, files, run, ruling), False
            if isinstance(conversation, Exception):
                raise conversation
            run = without_provoked_error(run, conversation)
            ruling = rule_on_dialogue(run, conversation, self.limits, self.program.error_in)
            if ruling.verdict is Verdict.AC and self.jury.problem.checkers:
                with sealed_stream([conversation.for_checker]) as output:
                    ruling = self._check(test, files, output)
            attempt = self._attempt(test, files, run, ruling, conversation.transcript)
            may_be_the_recording = was_slowed and ruling.verdict is Verdict.TLE
            return attempt, ruling == STILL_TALKING or may_be_the_recording

    def _check(self, test: Test, files: TestFiles, output: BinaryIO) -> Ruling:
        problem = self.jury.problem
        if test.is_transient and not problem.can_answer:
            is_free = not problem.checkers
        else:  # in a search, a copy of what the reference has just printed needs no checker's run
            is_free = test.is_transient and are_equal(output, files.answer)
        if is_free or not test.is_checked:
            return Ruling(Verdict.AC)
        try:
            return rule_on_output(self.jury.check(test, files, output))
        except ProblemError as error:
            return Ruling(Verdict.JE, Wrong(str(error)))

    def _attempt(
        self,
        test: Test,
        files: TestFiles,
        run: Execution,
        ruling: Ruling,
        transcript: tuple[str, ...] = (),
    ) -> Attempt:
        result = result_of(test, files, run, ruling, transcript)
        if not self.kept_bytes:
            return Attempt(result, ruling.is_doubtful)
        output = "".join(f"{line}\n" for line in transcript) or text_of(run.stdout, self.kept_bytes)
        return Attempt(result, ruling.is_doubtful, output, run.stderr)
