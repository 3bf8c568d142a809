"""Recognises a known mistake by its outputs."""

import contextlib
import re

from judge.core.budget import Budget
from judge.core.checking import are_alike
from judge.core.definition import Solution
from judge.core.problem import Problem
from judge.core.report import Run
from judge.core.running import Abandoned
from judge.core.verdict import Verdict
from judge.engine.parallel import for_each
from judge.errors import JudgeError
from judge.explain.evidence import Evidence
from judge.explain.reading.scene import FailedRun
from judge.explain.search import try_test
from judge.languages.choose import language_of
from judge.languages.program import CompileError
from judge.problem.native.loader import read_solution

WRONG = (Verdict.WA, Verdict.RE)
MATCH_SECONDS = 0.6
LEAST_EVIDENCE = 3  # different inputs


def known_mistakes(problem: Problem) -> list[Solution]:
    return [it for it in problem.definition.solutions if it.hint and it.expect in WRONG]


def matching_hint(evidence: Evidence) -> str | None:
    """The hint of the one known-wrong solution that does just the same on all these inputs."""
    submission = evidence.submission
    failures = [failed for failed in evidence.failures if failed.verdict in WRONG]
    if len(failures) < LEAST_EVIDENCE:
        return None
    budget = evidence.budget.part(
        1, MATCH_SECONDS * submission.session.host.patience, least_runs=50
    )
    hints: set[str] = set()

    def compare(solution: Solution) -> None:
        with contextlib.suppress(JudgeError, CompileError):  # `verify` reports a broken one
            if _does_the_same(evidence, solution, failures, budget):
                hints.add(solution.hint)

    try:
        for_each(known_mistakes(submission.problem), compare, submission.jobs)
    except Abandoned:
        return None  # one that was not tried might match as well
    return hints.pop() if len(hints) == 1 else None


def _does_the_same(
    evidence: Evidence, solution: Solution, failures: list[FailedRun], budget: Budget
) -> bool:
    submission = evidence.submission
    problem, session = submission.problem, submission.session
    source = read_solution(problem.folder, solution.file)
    with session.start(source, language_of(source.name)) as program:
        for ours in failures:
            theirs = try_test(session, program, ours.test, submission.seconds, budget)
            if not _is_same_failure(problem, ours.run, theirs):
                return False
    return True


def _is_same_failure(problem: Problem, ours: Run, theirs: Run) -> bool:
    if ours.result.verdict is not theirs.result.verdict:
        return False
    if ours.result.verdict is Verdict.RE:  # the same error, wherever it was raised
        return _error_of(ours) == _error_of(theirs)
    return are_alike(ours.output, theirs.output, problem.definition.checker)


def _error_of(run: Run) -> str:
    return re.split(r" \((?:line|cell)", run.result.message)[0]
