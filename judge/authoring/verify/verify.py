"""Everything that can be checked about a problem, in one run."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from judge.authoring.verify.check_agreement import check_agreement
from judge.authoring.verify.check_function import check_answers, check_imports
from judge.authoring.verify.check_library_checker import check_library_checker
from judge.authoring.verify.check_referee import check_referee
from judge.authoring.verify.check_solutions import check_solutions, start_solutions
from judge.authoring.verify.check_starters import check_starters
from judge.authoring.verify.check_tests import check_tests
from judge.authoring.verify.check_text import check_text
from judge.authoring.verify.results import Skipped, SolutionRow, Verification
from judge.authoring.verify.review import Review
from judge.core.findings import BrokenProblem
from judge.core.problem import Problem, Test
from judge.engine.options import Listener, ignore
from judge.engine.parallel import Cores, core_count
from judge.engine.session import Session
from judge.languages.host import Host
from judge.problem.loader import load_despite_faults
from judge.problem.search import problem_id
from judge.storage.problem_folders import is_library_checker


def verify(
    path: Path, hide: Sequence[Path] = (), jobs: int | None = None, tell: Listener = ignore
) -> Verification:
    try:
        problem, findings = load_despite_faults(path, with_statement=True)
    except BrokenProblem as error:
        return Verification(problem_id(path), tuple(error.findings))
    cores = Cores(jobs or core_count())
    with (
        Host.detect(hide=[path, path.parent, *hide]).sharing_launchers() as host,
        contextlib.ExitStack() as stack,
    ):
        session = stack.enter_context(contextlib.closing(Session(problem, host, cores)))
        review = Review(session, cores, tell, findings)
        review.notes += problem.notes
        if is_library_checker(problem.folder):
            rows, skipped = check_library_checker(review)
        elif problem.package:
            rows, skipped = _check_package(review)
        else:
            rows, skipped = _check_native(review, stack)
    return Verification(
        problem.id,
        tuple(dict.fromkeys(review.findings)),
        tuple(review.notes),
        len(problem.tests),
        review.seconds,
        tuple(group.name for group in review.problem.groups),
        tuple(rows),
        tuple(skipped),
        round(review.session.cpu_seconds_spent, 3),
    )


def _check_native(
    review: Review, stack: contextlib.ExitStack
) -> tuple[list[SolutionRow], list[Skipped]]:
    programs = start_solutions(review, stack)
    check_text(review)
    check_imports(review)
    usable = check_answers(review, check_tests(review))
    if len(usable) < len(review.problem.tests):
        narrowed = Session(_with_only(usable, review.problem), review.session.host, review.cores)
        review.session = stack.enter_context(contextlib.closing(narrowed))
        review.is_complete = False
    try:
        check_referee(review)
        rows = check_solutions(review, programs)
        check_agreement(review, programs)
        check_starters(review)
    except BrokenProblem as error:  # a checker that does not compile, for one
        review.findings += error.findings
        rows = []
    return rows, []


def _check_package(review: Review) -> tuple[list[SolutionRow], list[Skipped]]:
    from judge.authoring.verify.check_package import check_package

    try:
        if review.findings:  # such as a missing input, which no submission could get past
            return [], []
        return check_package(review)
    except BrokenProblem as error:
        review.findings += error.findings
        return [], []


def _with_only(tests: Sequence[Test], problem: Problem) -> Problem:
    names = {test.name for test in tests}
    groups = [
        replace(group, members=tuple(test for test in group.tests if test.name in names))
        for group in problem.groups
    ]
    root = replace(problem.root, members=tuple(group for group in groups if group.members))
    return replace(problem, root=root)
