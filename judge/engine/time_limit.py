"""The time limit of a package that states none, measured from its accepted submissions."""

import contextlib
import math
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from judge.core.findings import BrokenProblem
from judge.core.hashing import cache_key
from judge.core.problem import Problem
from judge.core.report import Report
from judge.core.verdict import Verdict
from judge.engine.options import Listener, Options, Progress, Stage
from judge.engine.parallel import Cores, core_count, for_each
from judge.engine.pypy import pypy_for
from judge.engine.session import Session
from judge.errors import UsageError
from judge.languages.host import Host
from judge.languages.program import Program
from judge.languages.start import start_program
from judge.problem.icpc.files import program_files
from judge.problem.icpc.submissions import JurySubmission, jury_submissions, read_submission
from judge.storage.cache import Cache

MEASURING_SECONDS = 60.0


def known_limit(problem: Problem, cache: Cache) -> float | None:
    """None if it has yet to be measured."""
    if not (problem.package and problem.package.measuring):
        return problem.definition.limits.time
    stored = cache.read(_key(problem))
    return float(stored) if stored else None


def measured_limit(session: Session, tell: Listener) -> float:
    problem = session.problem
    if known := known_limit(problem, session.jury.host.cache):
        return known
    chosen = [it for it in jury_submissions(problem) if it.sets_time_limit]
    reports: list[Report] = []
    with (
        session.jury.host.sharing_launchers() as host,
        contextlib.closing(Session(problem, host, Cores(core_count()))) as measuring,
    ):
        measuring.seconds = MEASURING_SECONDS

        def measure(submission: JurySubmission) -> None:
            with contextlib.suppress(UsageError, BrokenProblem):  # `verify` lists these
                with started(problem, submission, host) as program:
                    reports.append(measuring.judge(program, Options()))
                tell(Progress(Stage.MEASURING, len(reports), len(chosen)))

        tell(Progress(Stage.MEASURING, 0, len(chosen)))
        for_each(chosen, measure, core_count())
    return settle_limit(problem, reports, host.cache)


def settle_limit(problem: Problem, reports: Iterable[Report], cache: Cache) -> float:
    """Works the limit out from the accepted submissions' reports, and keeps it."""
    assert problem.package and problem.package.measuring
    accepted = [report for report in reports if report.grader_verdict is Verdict.AC]
    times = [it.cpu_seconds for report in accepted for it in report.tests if it.verdict == "AC"]
    if not times:
        return problem.definition.limits.time
    rule = problem.package.measuring
    steps = max(1, math.ceil(max(times) * rule.multiplier / rule.resolution))
    seconds = round(steps * rule.resolution, 6)
    cache.replace(_key(problem), repr(seconds).encode())
    return seconds


@contextlib.contextmanager
def started(
    problem: Problem, submission: JurySubmission, host: Host, may_use_pypy: bool = True
) -> Iterator[Program]:
    """A jury's Python runs on PyPy if it can. Raises UsageError if it cannot be run at all."""
    host.require_confinement("A package's programs")
    source, language = read_submission(problem, submission)
    if may_use_pypy and (pypy := pypy_for(problem, source, language)):
        with contextlib.closing(start_program(source, pypy, host)) as program:
            if program.compiles():
                yield program
                return
    with contextlib.closing(start_program(source, language, host)) as program:
        yield program


def _key(problem: Problem) -> str:
    assert problem.package
    programs = []
    for submission in jury_submissions(problem):
        with contextlib.suppress(BrokenProblem):
            if submission.sets_time_limit:
                files = program_files(problem.folder, submission.path, problem.package.constants)
                programs.append(sorted(files.items()))
    sizes = [
        (it.name, os.path.getsize(it.input)) for it in problem.tests if isinstance(it.input, Path)
    ]
    return cache_key("time limit", programs, sizes, problem.package.measuring, os.uname().nodename)
