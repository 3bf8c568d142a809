"""One problem, ready to judge any number of programs."""

import math
import threading
from collections.abc import Callable, Sequence

from judge.core.problem import JuryCode, Problem, Test
from judge.core.report import GroupResult, Report, TestResult
from judge.core.running import MIB, Limits
from judge.core.scoring import Scores, made_needless
from judge.core.verdict import Verdict
from judge.engine.jury import Jury
from judge.engine.options import Listener, Options, Progress, Stage, ignore
from judge.engine.parallel import Cores, core_count, for_each
from judge.engine.schedule import Schedule
from judge.engine.testdata import TestData
from judge.engine.trial import Attempt, Trial
from judge.languages.host import Host
from judge.languages.program import CompileError, Program


class Session:
    def __init__(self, problem: Problem, host: Host, cores: Cores | None = None) -> None:
        """Those who judge several programs at once pass the `cores` that they share."""
        self.problem = problem
        self.jury = Jury(problem, host)
        self.data = TestData(self.jury)
        self._cores = cores
        is_stated = not (problem.package and problem.package.measuring)
        self.seconds = problem.definition.limits.time if is_stated else None
        self.cpu_seconds_spent = 0.0  # by the programs judged
        self._lock = threading.Lock()
        self._prepared: Problem | None = None

    def judge(self, program: Program, options: Options, tell: Listener = ignore) -> Report:
        jobs = options.jobs or core_count()
        referees = [*self.problem.checkers, *filter(None, [self.problem.interactor])]
        self.jury.warm_up(*referees)
        cores = self._cores or Cores(jobs)

        def build(referee: JuryCode | None) -> None:
            with cores.one():
                self.jury.build(referee) if referee else program.build()

        tell(Progress(Stage.COMPILING, 0, 1))
        try:
            for_each([None, *referees], build, jobs)
        except CompileError as error:
            seconds = (self.seconds or self.problem.definition.limits.time) * options.time_factor
            return self._report(program, seconds, [], str(error))
        self.prepare(jobs, tell)
        trial = self.trial(program, options.time_factor, tell)

        def attempt(test: Test, is_wanted: Callable[[], bool]) -> Attempt:
            with self.data.open(test) as files:
                finished = trial.run(test, files, is_wanted)
            with self._lock:
                self.cpu_seconds_spent += finished.result.cpu_seconds
            return finished

        needless = None if options.run_all else made_needless(self.problem.root)
        results = Schedule(self.problem.tests, needless, attempt, cores, tell).run(jobs)
        return self._report(program, trial.limits.cpu_seconds, results, None)

    def time_limit(self, tell: Listener = ignore) -> float:
        """A package that states none has it measured, once for this machine."""
        if self.seconds is None:
            from judge.engine.time_limit import measured_limit

            self.seconds = measured_limit(self, tell)
        return self.seconds

    def trial(self, program: Program, time_factor: float = 1, tell: Listener = ignore) -> Trial:
        stated = self.problem.definition.limits
        seconds = self.time_limit(tell) * time_factor
        limits = Limits(seconds, 2 * seconds + 1, stated.memory * MIB, int(stated.output * MIB))
        return Trial(self.jury, program, limits)

    def prepare(self, jobs: int, tell: Listener = ignore) -> None:
        """Make the tests that are not in the cache."""
        if self._prepared is self.problem:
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
        self._prepared = self.problem

    def close(self) -> None:
        self.jury.close()

    def _report(
        self,
        program: Program,
        time_limit: float,
        results: Sequence[TestResult],
        compile_error: str | None,
    ) -> Report:
        problem, scores = self.problem, Scores(self.problem.root, results)
        verdict, message = _overall(problem, scores, results)
        if compile_error is not None:
            verdict, message = Verdict.CE, compile_error
        not_run = (None if compile_error is None else Verdict.CE), 0.0
        groups = [
            GroupResult(it.name, *scores.of_group.get(it.name, not_run), it.points, len(it.tests))
            for it in problem.groups
        ]
        why_unconfined = self.jury.host.confinement.why_absent
        return Report(
            problem=problem.id,
            title=problem.definition.title,
            file=program.source.name,
            language=program.language.id,
            language_name=program.language.name,
            verdict=verdict,
            message=message,
            score=round(scores.overall.score, 6),
            max_score=round(problem.root.points, 6),
            time_limit_seconds=time_limit,
            memory_limit_mib=problem.definition.limits.memory,
            confined=why_unconfined is None,
            why_unconfined=why_unconfined,
            has_several_answers=bool(problem.checkers),
            is_interactive=problem.interactor is not None,
            groups=tuple(groups),
            tests=tuple(results),
            grader_verdict=scores.overall.verdict if problem.package else None,
        )


def _overall(
    problem: Problem, scores: Scores, results: Sequence[TestResult]
) -> tuple[Verdict, str]:
    """That of the first failing test, unless a package gives full marks in spite of it."""
    if scores.fault:
        return Verdict.JE, scores.fault
    failures = [result for result in results if result.verdict is not Verdict.AC]
    verdict, score = scores.overall
    has_full_marks = problem.root.points and math.isclose(score, problem.root.points)
    if problem.package and verdict is Verdict.AC and has_full_marks:
        failures = [result for result in failures if result.verdict is Verdict.JE]
    return (failures[0].verdict, failures[0].message) if failures else (Verdict.AC, "")
