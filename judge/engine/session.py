"""One problem, ready to judge any number of programs."""

import threading
from collections.abc import Callable, Sequence

from judge.engine.options import Listener, Options, Progress, Stage, ignore
from judge.engine.report import GroupResult, Report, TestResult
from judge.engine.schedule import Schedule
from judge.engine.trial import Attempt, Trial
from judge.jury import Jury
from judge.languages.host import Host
from judge.languages.program import CompileError, Program
from judge.parallel import core_count, for_each
from judge.problem.model import Group, Problem, Test
from judge.sandbox.model import MIB, Limits
from judge.testdata import TestData
from judge.verdict import Verdict


class Session:
    def __init__(self, problem: Problem, host: Host) -> None:
        self.problem = problem
        self.jury = Jury(problem, host)
        self.data = TestData(self.jury)

    def judge(self, program: Program, options: Options, tell: Listener = ignore) -> Report:
        jobs = options.jobs or core_count()
        trial = self.trial(program, options.time_factor)
        if referee := self.problem.checker or self.problem.interactor:
            self.jury.warm_up(referee)
        tell(Progress(Stage.COMPILING, 0, 1))
        try:
            program.build()
        except CompileError as error:
            return self._report(program, trial.limits.cpu_seconds, [], str(error))
        self.prepare(jobs, tell)

        def attempt(test: Test, is_wanted: Callable[[], bool]) -> Attempt:
            with self.data.open(test) as files:
                return trial.run(test, files, is_wanted)

        results = Schedule(self.problem.tests, attempt, options.run_all, tell).run(jobs)
        return self._report(program, trial.limits.cpu_seconds, results, None)

    def trial(self, program: Program, time_factor: float = 1) -> Trial:
        stated = self.problem.definition.limits
        seconds = stated.time * time_factor
        limits = Limits(seconds, 2 * seconds + 1, stated.memory * MIB, int(stated.output * MIB))
        return Trial(self.jury, program, limits)

    def prepare(self, jobs: int, tell: Listener) -> None:
        """Make the tests that are not in the cache."""
        missing = [test for test in self.problem.tests if not self.data.is_ready(test)]
        if not missing:
            return
        self.jury.warm_up_for_inputs()
        lock = threading.Lock()
        done = 0

        def make(test: Test) -> None:
            nonlocal done
            with self.data.open(test), lock:
                done += 1
                tell(Progress(Stage.GENERATING, done, len(missing)))

        tell(Progress(Stage.GENERATING, 0, len(missing)))
        for_each(missing, make, jobs)

    def close(self) -> None:
        self.jury.close()

    def _report(
        self,
        program: Program,
        time_limit: float,
        results: Sequence[TestResult],
        compile_error: str | None,
    ) -> Report:
        groups = [_score(group, results) for group in self.problem.groups]
        failed = next((result for result in results if result.verdict is not Verdict.AC), None)
        verdict, message = (failed.verdict, failed.message) if failed else (Verdict.AC, "")
        if compile_error is not None:
            verdict, message = Verdict.CE, compile_error
        why_unconfined = self.jury.host.confinement.why_absent
        return Report(
            problem=self.problem.id,
            title=self.problem.definition.title,
            file=program.source.name,
            language=program.language.id,
            language_name=program.language.name,
            verdict=verdict,
            message=message,
            score=round(sum(group.score for group in groups), 6),
            max_score=round(sum(group.max_score for group in groups), 6),
            time_limit_seconds=time_limit,
            memory_limit_mib=self.problem.definition.limits.memory,
            confined=why_unconfined is None,
            why_unconfined=why_unconfined,
            has_several_answers=self.problem.checker is not None,
            is_interactive=self.problem.interactor is not None,
            groups=tuple(groups),
            tests=tuple(results),
        )


def _score(group: Group, results: Sequence[TestResult]) -> GroupResult:
    """All or nothing. A group with no results was never run, as the program did not compile."""
    verdicts = [result.verdict for result in results if result.group == group.name] or [Verdict.CE]
    verdict = next((verdict for verdict in verdicts if verdict is not Verdict.AC), Verdict.AC)
    score = group.points if verdict is Verdict.AC else 0.0
    return GroupResult(group.name, verdict, score, group.points, len(group.tests))
