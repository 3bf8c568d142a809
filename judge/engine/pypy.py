"""Contests time Python on PyPy, so a package's limit may be out of CPython's reach."""

import contextlib

from judge.core.problem import Problem
from judge.core.report import Report
from judge.core.source import Source
from judge.core.verdict import Verdict
from judge.engine.options import Listener, Options, ignore
from judge.engine.session import Session
from judge.languages.choose import language_named
from judge.languages.language import Language
from judge.languages.locate import is_installed
from judge.languages.program import Program
from judge.languages.python import imports_numpy
from judge.languages.start import start_program


def pypy_for(problem: Problem, source: Source, language: Language) -> Language | None:
    if not (problem.package and problem.package.was_timed_on_pypy and language.id == "python"):
        return None
    if imports_numpy(source):
        return None
    return pypy if is_installed(pypy := language_named("pypy")) else None


def with_second_chance(
    session: Session, program: Program, report: Report, options: Options, tell: Listener = ignore
) -> Report:
    """If the program ran out of time, the better of `report` and its report under PyPy."""
    is_slow = report.verdict is not Verdict.AC and Verdict.TLE in (
        it.verdict for it in report.tests
    )
    if not is_slow or not (pypy := pypy_for(session.problem, program.source, program.language)):
        return report
    with contextlib.closing(start_program(program.source, pypy, session.jury.host)) as again:
        return max(report, session.judge(again, options, tell), key=_merit)


def _merit(report: Report) -> tuple[bool, float, int]:
    passed = sum(test.verdict is Verdict.AC for test in report.tests)
    return report.verdict is Verdict.AC, report.score, passed
