"""Runs one program on one test and gives the verdict."""

import contextlib
import shutil
from collections.abc import Callable, Iterator
from typing import BinaryIO, NamedTuple

from judge.core.checking import Right, Wrong, compare_output, rules_for
from judge.core.endings import DISK_IS_FULL, describe_ending
from judge.core.excerpts import both_ends, excerpt
from judge.core.problem import Test
from judge.core.report import Failure, TestResult
from judge.core.running import MIB, Abandoned, Excess, Execution, Limits, Outcome
from judge.core.streams import are_equal, text_of
from judge.core.verdict import Verdict
from judge.engine.interaction import HOW_TO_FLUSH, interact
from judge.engine.jury import Conversation, Jury
from judge.engine.testdata import TestFiles
from judge.errors import ProblemError
from judge.languages.program import Call, Program

# A program may run this far past its limit. One that ends in between is run again, alone.
OVERTIME = 1.25
DEADLOCK_SECONDS = 0.5
LONG_DIALOGUE_FACTOR = 10
STDERR_CHARACTERS = 8000


class Attempt(NamedTuple):
    result: TestResult
    is_doubtful: bool  # it failed, perhaps only because other programs ran beside it
    output: str = ""  # these two as far as the trial keeps them
    stderr: str = ""


class Ruling(NamedTuple):
    verdict: Verdict
    wrong: Wrong | None = None
    is_doubtful: bool = False
    score: float | None = None


STILL_TALKING = Ruling(Verdict.TLE, Wrong("The dialogue was still going on at the wall-clock cap."))


class Trial(NamedTuple):
    jury: Jury
    program: Program
    limits: Limits
    kept_bytes: int = 0  # of the output, for those who show more than an excerpt
    checks_output: bool = True
    trusts_reference: bool = False  # a copy of the answer then needs no custom checker

    def run(
        self, test: Test, files: TestFiles, is_wanted: Callable[[], bool] = lambda: True
    ) -> Attempt:
        """Raises Abandoned if `is_wanted` turns false."""
        allowed = self.limits._replace(cpu_seconds=self.limits.cpu_seconds * OVERTIME)
        if not self.jury.problem.interactor:
            with self._start(test, files.input, allowed, is_wanted) as run:
                if run.outcome.excess is Excess.PATIENCE:
                    raise Abandoned
                ruling = self._rule_on_ending(run) or self._rule_on_output(test, files, run)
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

    @contextlib.contextmanager
    def _start(
        self,
        test: Test,
        stdin: BinaryIO,
        limits: Limits,
        is_wanted: Callable[[], bool],
        pipe_out: BinaryIO | None = None,
    ) -> Iterator[Execution]:
        """In a package, a program starts among its own data files and the test's."""
        source, settings = self.program.source, test.settings
        call = Call(settings.arguments) if settings.arguments else None
        with contextlib.ExitStack() as stack:
            if settings.files or (self.jury.problem.package and source.helpers):
                folder = stack.enter_context(self.program.runner.borrowed_folder())
                source.write_into(folder)
                if settings.files:
                    shutil.copytree(settings.files, folder, dirs_exist_ok=True)
                given = [path.stat().st_size for path in folder.rglob("*")]
                limits = limits._replace(
                    scratch_bytes=limits.scratch_bytes + sum(given),
                    scratch_files=limits.scratch_files + len(given),
                )
                call = Call(settings.arguments, folder)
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
            ruling = self._rule_on_dialogue(run, conversation)
            attempt = self._attempt(test, files, run, ruling, conversation.transcript)
            may_be_the_recording = was_slowed and ruling.verdict is Verdict.TLE
            return attempt, ruling == STILL_TALKING or may_be_the_recording

    def _rule_on_ending(self, run: Execution) -> Ruling | None:
        """None if the program ended well and within its limits."""
        outcome = run.outcome
        is_borderline = not outcome.excess and outcome.cpu_seconds > self.limits.cpu_seconds
        if is_borderline:
            outcome = outcome._replace(excess=Excess.CPU)
        if outcome.succeeded:
            return None
        is_doubtful = is_borderline or outcome.excess is Excess.STARVED
        return Ruling(_verdict_for(outcome), Wrong(self._why(outcome, run.stderr)), is_doubtful)

    def _rule_on_output(self, test: Test, files: TestFiles, run: Execution) -> Ruling:
        if not self.checks_output or (
            self.trusts_reference and are_equal(run.stdout, files.answer)
        ):
            return Ruling(Verdict.AC)
        try:
            found = self._check(test, files, run.stdout)
        except ProblemError as error:
            return Ruling(Verdict.JE, Wrong(str(error)))
        if isinstance(found, Right):
            return Ruling(Verdict.AC, score=found.score)
        return Ruling(Verdict.WA, found)

    def _check(self, test: Test, files: TestFiles, output: BinaryIO) -> Wrong | Right:
        problem = self.jury.problem
        if problem.checkers:
            reason, score = self.jury.assess(test, files.input, output, files.answer)
            return Right(score) if reason is None else Wrong(reason)
        rules = test.settings.rules or rules_for(problem.definition.checker)
        return compare_output(files.answer, output, rules)

    def _rule_on_dialogue(self, run: Execution, conversation: Conversation) -> Ruling:
        """A wrong line decides, whatever follows it. So it cannot matter which side ended first."""
        if conversation.was_flooded:
            flooded = run.outcome._replace(excess=Excess.OUTPUT)
            return Ruling(Verdict.OLE, Wrong(self._why(flooded, "")))
        if conversation.reason and not conversation.was_cut_off:
            return Ruling(Verdict.WA, Wrong(conversation.reason))
        if run.outcome.excess is Excess.IDLE and conversation.reason:
            if conversation.last_wait_seconds < DEADLOCK_SECONDS:
                return STILL_TALKING
            if (last := "".join(conversation.transcript[-1:])).startswith("> "):
                message = f"The program printed '{last[2:]}' without ending the line, and sat idle."
                return Ruling(Verdict.TLE, Wrong(f"{message} Print no input prompts."))
            message = "The program sat idle while the judge waited for its next line."
            return Ruling(Verdict.TLE, Wrong(f"{message} Did it forget to flush? {HOW_TO_FLUSH}"))
        if ending := self._rule_on_ending(run):
            return ending
        if conversation.reason:
            return Ruling(Verdict.WA, Wrong(conversation.reason))
        return Ruling(Verdict.AC, score=conversation.score)

    def _attempt(
        self,
        test: Test,
        files: TestFiles,
        run: Execution,
        ruling: Ruling,
        transcript: tuple[str, ...] = (),
    ) -> Attempt:
        if run.outcome.disk_was_full and ruling.verdict in (Verdict.WA, Verdict.RE):
            ruling = Ruling(Verdict.JE, Wrong(DISK_IS_FULL))
        failure = None
        if wrong := ruling.wrong:
            expected = excerpt(files.answer, wrong.answer_offset)
            received = excerpt(run.stdout, wrong.output_offset)
            stderr = both_ends(run.stderr, STDERR_CHARACTERS)
            failure = Failure(excerpt(files.input), expected, received, stderr, transcript)
        result = TestResult(
            name=test.name,
            group=test.group,
            verdict=ruling.verdict,
            cpu_seconds=round(run.outcome.cpu_seconds, 4),
            memory_mib=round(run.outcome.memory_bytes / MIB, 1),
            message=wrong.message if wrong else "",
            failure=failure,
            score=ruling.score,
        )
        if not self.kept_bytes:
            return Attempt(result, ruling.is_doubtful)
        output = "".join(f"{line}\n" for line in transcript) or text_of(run.stdout, self.kept_bytes)
        return Attempt(result, ruling.is_doubtful, output, run.stderr)

    def _why(self, outcome: Outcome, stderr: str) -> str:
        if self.program.static_bytes > self.limits.memory_bytes:
            return (
                f"The program's global arrays take {self.program.static_bytes // MIB} MiB, "
                f"and the limit is {self.limits.memory_bytes // MIB} MiB."
            )
        if not outcome.excess and (error := self.program.error_in(stderr)):
            return f"The program raised {error}."
        return f"The program {describe_ending(outcome, self.limits)}."


def _verdict_for(outcome: Outcome) -> Verdict:
    match outcome.excess:
        case Excess.CPU | Excess.IDLE:
            return Verdict.TLE
        case Excess.MEMORY:
            return Verdict.MLE
        case Excess.OUTPUT | Excess.STDERR | Excess.SCRATCH:
            return Verdict.OLE
        case Excess.STARVED:
            return Verdict.JE
    return Verdict.RE
