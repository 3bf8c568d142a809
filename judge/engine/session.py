"""One problem, ready to judge any number of programs."""

import contextlib
import threading
from collections.abc import Callable, Iterator

from judge.core.problem import JuryCode, JurySolution, Problem, Test
from judge.core.report import Report, Run
from judge.core.reporting import Circumstances, report_of
from judge.core.running import MIB, Limits
from judge.core.scoring import made_needless
from judge.core.source import Source
from judge.core.streams import text_of
from judge.core.verdict import Verdict
from judge.engine.jury import Jury
from judge.engine.options import Listener, Options, Progress, Stage, ignore
from judge.engine.parallel import Cores, core_count, for_each
from judge.engine.pypy import pypy_for
from judge.engine.schedule import Schedule
from judge.engine.testdata import TestData
from judge.engine.time_limit import TimeLimit
from judge.engine.trial import Attempt, Trial
from judge.languages.admission import with_driver
from judge.languages.choose import language_named
from judge.languages.host import Host
from judge.languages.language import Language
from judge.languages.program import CompileError, Program
from judge.languages.start import start_program

KEPT_BYTES = 4 << 20  # of each text of a `Run`


class Session:
    def __init__(self, problem: Problem, host: Host, cores: Cores | None = None) -> None:
        """Those who judge several programs at once pass the `cores` that they share."""
        self.jury = Jury(problem, host)
        self.data = TestData(self.jury)
        self.time_limit = TimeLimit(self.jury, self._judge_own, self._time_own)
        self.cpu_seconds_spent = 0.0  # by the programs judged
        self._cores = cores
        self._lock = threading.Lock()
        self._is_prepared = False

    @property
    def problem(self) -> Problem:
        return self.jury.problem

    @property
    def host(self) -> Host:
        return self.jury.host

    def judge(
        self,
        program: Program,
        options: Options,
        tell: Listener = ignore,
        seconds: float | None = None,
    ) -> Report:
        """Runs all the tests. `seconds` stands in for the problem's time limit."""
        jobs = options.jobs or core_count()
        referees = [*self.problem.checkers, *filter(None, [self.problem.interactor])]
        self.jury.warm_up(*referees)
        cores = self._cores or Cores(jobs)

        def build(referee: JuryCode | None) -> None:
            with cores.one():
                if referee:
                    self.jury.build(referee)
                else:
                    program.build()

        tell(Progress(Stage.COMPILING, 0, 1))
        try:
            for_each([None, *referees], build, jobs)
        except CompileError as error:
            seconds = (seconds or self.problem.definition.limits.time) * options.time_factor
            return report_of(self.problem, self._circumstances(program, seconds), [], str(error))
        self.prepare(jobs, tell)
        seconds = (seconds or self.time_limit.seconds(tell)) * options.time_factor
        trial = self.trial(program, seconds)

        def attempt(test: Test, is_wanted: Callable[[], bool]) -> Attempt:
            with self.data.open(test) as files:
                finished = trial.run(test, files, is_wanted)
            with self._lock:
                self.cpu_seconds_spent += finished.result.cpu_seconds
            return finished

        needless = None if options.run_all else made_needless(self.problem.root)
        results = Schedule(self.problem.tests, needless, attempt, cores, tell).run(jobs)
        return report_of(self.problem, self._circumstances(program, seconds), results)

    def run(
        self,
        program: Program,
        test: Test,
        seconds: float | None = None,
        is_wanted: Callable[[], bool] = lambda: True,
    ) -> Run:
        """Any program on any one test. Raises CompileError, or Abandoned if it is cut short."""
        program.build()
        with self.data.open(test) as files:
            attempt = self.trial(program, seconds, KEPT_BYTES).run(test, files, is_wanted)
            test_input, expected = (text_of(file, KEPT_BYTES) for file in files)
        return Run(attempt.result, test_input, expected, attempt.output, attempt.stderr)

    def trial(self, program: Program, seconds: float | None = None, kept_bytes: int = 0) -> Trial:
        """For running a built program on tests that are open already."""
        stated, seconds = self.problem.definition.limits, seconds or self.time_limit.seconds()
        limits = Limits(seconds, 2 * seconds + 1, stated.memory * MIB, int(stated.output * MIB))
        return Trial(self.jury, program, limits, kept_bytes)

    def start(
        self, source: Source, language: Language, **options: bool
    ) -> contextlib.closing[Program]:
        """With the problem's driver. Raises UsageError if the language is not installed."""
        source = with_driver(source, language, self.problem)
        return contextlib.closing(start_program(source, language, self.host, **options))

    @contextlib.contextmanager
    def start_own(
        self, source: Source, language: Language, may_use_pypy: bool = True
    ) -> Iterator[Program]:
        """One of the problem's own solutions. It runs on PyPy if that is how it was timed."""
        if self.problem.is_foreign:
            self.host.require_confinement("A package's programs")
        if may_use_pypy and (pypy := pypy_for(self.problem, source, language)):
            with self.start(source, pypy) as program:
                if program.compiles():
                    yield program
                    return
        with self.start(source, language, any_standard=self.problem.is_foreign) as program:
            yield program

    def prepare(self, jobs: int, tell: Listener = ignore) -> None:
        """Make the tests that are not in the cache."""
        if self._is_prepared:
            return
        missing = [test for test in self.problem.tests if not self.data.is_ready(test)]
        done = 0

        def make(test: Test) -> None:
            nonlocal done
            with self.data.open(test), self._lock:
                done += 1
                tell(Progress(Stage.GENERATING, done, len(missing)))

        if missing:
            self.jury.warm_up_for_inputs()
            tell(Progress(Stage.GENERATING, 0, len(missing)))
            for_each(missing, make, jobs)
        self._is_prepared = True

    def close(self) -> None:
        self.jury.close()

    def _judge_own(self, solution: JurySolution, seconds: float, jobs: int) -> Report:
        with self.start_own(solution.source, language_named(solution.language)) as program:
            return self.judge(program, Options(jobs=jobs), seconds=seconds)

    def _time_own(self, solution: JurySolution, seconds: float) -> list[float]:
        """One that hangs is given up, and that test says nothing of the time limit."""
        times = []
        tests = [test for test in self.problem.tests if test.name in (solution.timed_on or ())]
        with self.start_own(solution.source, language_named(solution.language)) as program:
            for test in {test.same_as or test.name: test for test in tests}.values():
                result = self.run(program, test, seconds).result
                if result.verdict in (Verdict.TLE, Verdict.JE):
                    break
                times.append(result.cpu_seconds)
        return times

    def _circumstances(self, program: Program, seconds: float) -> Circumstances:
        language, why_unconfined = program.language, self.host.confinement.why_absent
        memory_bytes = self.problem.definition.limits.memory * MIB
        remarks = *self.problem.remarks, *program.remarks(memory_bytes)
        return Circumstances(
            program.source.name, language.id, language.name, seconds, why_unconfined, remarks
        )
