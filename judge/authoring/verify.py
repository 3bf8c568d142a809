"""Everything that can be checked about a problem, in one run."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.authoring.check_agreement import check_agreement
from judge.authoring.check_referee import check_referee
from judge.authoring.check_solutions import SolutionRow, check_solutions, start_solutions
from judge.authoring.check_tests import check_tests
from judge.authoring.check_text import check_text
from judge.authoring.review import Review
from judge.engine.options import Listener, ignore
from judge.engine.session import Session
from judge.findings import BrokenProblem, Finding
from judge.languages.host import Host
from judge.parallel import core_count
from judge.problem.loader import load_despite_faults
from judge.problem.model import Problem, Test


class Verification(Struct, frozen=True):
    problem: str
    findings: tuple[Finding, ...]
    notes: tuple[str, ...] = ()  # on what could not be checked
    test_count: int = 0
    time_limit_seconds: float = 0
    groups: tuple[str, ...] = ()
    solutions: tuple[SolutionRow, ...] = ()


def verify(
    folder: Path, hide: Sequence[Path] = (), jobs: int | None = None, tell: Listener = ignore
) -> Verification:
    try:
        problem, findings = load_despite_faults(folder)
    except BrokenProblem as error:
        return Verification(folder.name, tuple(error.findings))
    host = Host.detect(hide=[folder, folder.parent, *hide])
    with contextlib.closing(Session(problem, host)) as session, contextlib.ExitStack() as stack:
        review = Review(session, jobs or core_count(), tell, findings)
        programs = start_solutions(review, stack)
        check_text(review)
        usable = check_tests(review)
        review.is_complete = len(usable) == len(problem.tests)
        session.problem = _with_only(usable, problem)
        check_referee(review)
        rows = check_solutions(review, programs)
        check_agreement(review, programs)
    return Verification(
        problem.id,
        tuple(dict.fromkeys(review.findings)),
        tuple(review.notes),
        len(problem.tests),
        problem.definition.limits.time,
        tuple(group.name for group in session.problem.groups),
        tuple(rows),
    )


def _with_only(tests: Sequence[Test], problem: Problem) -> Problem:
    groups = [
        replace(group, tests=tuple(test for test in tests if test.group == group.name))
        for group in problem.groups
    ]
    return replace(problem, groups=tuple(group for group in groups if group.tests))
