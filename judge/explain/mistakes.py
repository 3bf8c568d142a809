"""Recognises a known mistake by its outputs."""

import contextlib
from collections.abc import Sequence

from judge.core.budget import Budget
from judge.core.checking import are_alike
from judge.core.definition import Solution
from judge.core.problem import Problem
from judge.core.report import Counterexample
from judge.core.running import Abandoned
from judge.core.verdict import Verdict
from judge.engine.parallel import for_each
from judge.engine.submission import Submission
from judge.errors import JudgeError
from judge.explain.search import random_test, try_test
from judge.languages.choose import language_of
from judge.languages.program import CompileError
from judge.problem.native.loader import read_solution

MATCH_SECONDS = 0.6
LEAST_EVIDENCE = 3  # different inputs


def known_mistakes(problem: Problem) -> list[Solution]:
    wrong = Verdict.WA, Verdict.RE
    return [it for it in problem.definition.solutions if it.hint and it.expect in wrong]


def matching_hint(submission: Submission, failures: Sequence[Counterexample]) -> str | None:
    """The hint of the one known-wrong solution that does just the same on all these inputs."""
    problem = submission.problem
    if len({failure.input for failure in failures}) < LEAST_EVIDENCE:
        return None
    budget = Budget(MATCH_SECONDS, least_runs=50)
    hints: set[str] = set()

    def compare(solution: Solution) -> None:
        with contextlib.suppress(JudgeError, CompileError):  # `verify` reports a broken one
            if _does_the_same(submission, solution, failures, budget):
                hints.add(solution.hint)

    try:
        for_each(known_mistakes(problem), compare, submission.jobs)
    except Abandoned:
        return None  # one that was not tried might match as well
    return hints.pop() if len(hints) == 1 else None


def _does_the_same(
    submission: Submission, solution: Solution, failures: Sequence[Counterexample], budget: Budget
) -> bool:
    problem, session = submission.problem, submission.session
    source = read_solution(problem.folder, solution.file)
    with session.start(source, language_of(source.name)) as program:
        for ours in failures:
            test = random_test(ours.input, ours.expected)
            theirs = try_test(session, program, test, submission.seconds, budget)
            if not _is_same_failure(problem, ours, theirs):
                return False
    return True


def _is_same_failure(problem: Problem, ours: Counterexample, theirs: Counterexample) -> bool:
    if ours.verdict is not theirs.verdict:
        return False
    if ours.verdict is Verdict.RE:  # the same error, wherever it was raised
        return ours.message.partition(" (line")[0] == theirs.message.partition(" (line")[0]
    return are_alike(ours.output, theirs.output, problem.definition.checker)
