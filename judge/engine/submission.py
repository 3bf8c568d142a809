"""A learner's program on a problem. It gets every fair chance before it is called too slow."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from judge.core.verdict import Verdict
from judge.engine.options import Listener, Options, ignore
from judge.engine.parallel import core_count

if TYPE_CHECKING:  # the program is being built before any of these is loaded
    from judge.core.problem import Problem, Test
    from judge.core.report import Report, Run
    from judge.core.source import Source
    from judge.engine.session import Session
    from judge.languages.program import Program


class Submission:
    def __init__(
        self,
        session: Session,
        program: Program,
        options: Options,
        source: Source | None = None,
        may_use_pypy: bool = True,
        problem_path: Path | None = None,
    ) -> None:
        """`source` is what the learner wrote, and `problem_path` the folder or zip that they named."""
        self.session = session
        self.program = program
        self.options = options
        self.source = source or program.source
        self.problem_path = problem_path or session.problem.folder
        self.jobs = options.jobs or core_count()
        self._may_use_pypy = may_use_pypy
        self._stretched_seconds: float | None = None

    @property
    def problem(self) -> Problem:
        return self.session.problem

    @property
    def seconds(self) -> float:
        """The time limit in force."""
        stated = self.session.time_limit.seconds() * self.options.time_factor
        return self._stretched_seconds or stated

    def judge(self, on_progress: Listener = ignore) -> Report:
        report = self.session.judge(self.program, self.options, on_progress)
        if _ran_out_of_time(report):
            report = self._with_second_chances(report, on_progress)
        return self.session.time_limit.explained_in(report)

    def run(self, test: Test, is_wanted: Callable[[], bool] = lambda: True) -> Run:
        """Raises CompileError, or Abandoned if it is cut short."""
        if self.program.language.is_debugging:
            from judge.engine.debugging import run_instrumented

            return run_instrumented(self.session, self.program, test, self.seconds, is_wanted)
        return self.session.run(self.program, test, self.seconds, is_wanted)

    def _with_second_chances(self, report: Report, tell: Listener) -> Report:
        """Under a limit that fits this machine, and then on PyPy if the limit was set for that."""
        from msgspec.structs import replace

        from judge.engine.pypy import pypy_for

        def judge_again(program: Program) -> Report:
            options = self.options._replace(time_factor=1)
            return self.session.judge(program, options, tell, self.seconds)

        remarks: tuple[str, ...] = ()
        # A factor below 1 asks for less than the machine needs, and one above 1 allows for it.
        needed = self.session.time_limit.needed_here(self.jobs, tell)
        needed *= min(1, self.options.time_factor)
        if needed > self.seconds:
            remarks = (
                f"The time limit was stretched from {self.seconds:g} s to {needed:g} s, since the "
                "reference solution needs more than half of it on this machine.",
            )
            self._stretched_seconds = needed
            report = judge_again(self.program)
        pypy = pypy_for(self.problem, self.program.source, self.program.language)
        if pypy and self._may_use_pypy and _ran_out_of_time(report):
            with self.session.start(self.program.source, pypy) as program:
                report = max(report, judge_again(program), key=_merit)
        return replace(report, remarks=(*report.remarks, *remarks))


def _ran_out_of_time(report: Report) -> bool:
    """A program that only sat idle would do so under any limit."""
    limit = report.time_limit_seconds
    return report.verdict is not Verdict.AC and any(
        test.verdict is Verdict.TLE and test.cpu_seconds >= limit for test in report.tests
    )


def _merit(report: Report) -> tuple[bool, float, int]:
    passed = sum(test.verdict is Verdict.AC for test in report.tests)
    return report.verdict is Verdict.AC, report.score, passed
