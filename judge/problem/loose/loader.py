"""Makes a problem of a folder or zip of samples, or of those that lie beside a source file."""

import os
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from judge.core.definition import MAX_TESTS, Definition, ProblemLimits
from judge.core.extras import Extras
from judge.core.problem import FULL_SCORE, Grading, Group, Problem, ScoreRule, Test
from judge.errors import UsageError
from judge.problem.loose.beside import listed, samples_beside
from judge.problem.loose.cph import Saved, saved_by_cph
from judge.problem.loose.pairs import Pair, pairs_in_place_of_definition

GROUP = "loose samples"
LIMITS = ProblemLimits(memory=1024)  # the most that contests usually allow


def load_pairs(folder: Path, named: Path) -> Problem:
    """A folder with no definition. It may be the content of the zip that was `named`."""
    pairs = pairs_in_place_of_definition(folder, str(named))
    problem = _without_tests(folder.name, folder)
    if unanswered := [pair.name for pair in pairs if not pair.answer]:
        remark = f"There is no answer for {listed(unanswered)}, so any output passes there."
        problem = replace(problem, remarks=(remark,))
    return _with_samples(problem, _tests_of(pairs, problem))


def load_beside(file: Path, extras: Extras, defined: Problem | None) -> Problem:
    """The samples around `file`, added to the problem that is `defined` there, if one is."""
    file = Path(os.path.abspath(file))
    problem = defined or _without_tests(file.stem, file.parent)
    tests: list[Test] = []
    if not defined and (saved := saved_by_cph(file)):
        problem, tests = _from_cph(problem, saved, extras)
    helpers = [it for it in (extras.brute, extras.generator, extras.checker) if it]
    is_in_problem = bool(defined and defined.folder == file.parent)
    found = samples_beside(file, helpers, bool(tests or problem.tests), is_in_problem)
    problem = replace(
        problem, remarks=(*problem.remarks, *found.remarks), sample_prefix=found.sample_prefix
    )
    return _with_samples(problem, [*tests, *_tests_of(found.pairs, problem)])


def _without_tests(name: str, folder: Path) -> Problem:
    root = Group("", 0, (), grading=Grading(ScoreRule.SUM, goes_on=True))
    return Problem(name, folder, Definition(name, "", limits=LIMITS), root, is_loose=True)


def _tests_of(pairs: Iterable[Pair], problem: Problem) -> list[Test]:
    like = problem.test_of("", "", GROUP)
    return [_sample(like, pair.name, pair.input, pair.answer, problem) for pair in pairs]


def _sample(
    like: Test, name: str, test_input: str | Path, answer: str | Path | None, problem: Problem
) -> Test:
    test = replace(like, name=name, input=test_input, answer=answer, is_sample=True)
    return test if answer or problem.can_answer else replace(test, answer="", is_checked=False)


def _with_samples(problem: Problem, tests: list[Test]) -> Problem:
    if len(tests) > MAX_TESTS:
        raise UsageError(
            f"There are over {MAX_TESTS:,} samples in {problem.folder}. Move some of them away."
        )
    if not tests:
        return problem
    root = problem.root
    group = Group(GROUP, 0 if root.members else FULL_SCORE, tuple(tests))
    root = replace(root, points=root.points + group.points, members=(*root.members, group))
    return replace(problem, root=root)


def _from_cph(problem: Problem, saved: Saved, extras: Extras) -> tuple[Problem, list[Test]]:
    if saved.interactive:
        remark = "cph's tests are of an interactive problem, and cannot be run without its judge."
        return replace(problem, remarks=(remark,)), []
    if saved.custom_checker_path and not extras.checker:
        remark = "cph's checker is not used, so outputs are compared. Name one with --checker."
        problem = replace(problem, remarks=(remark,))
    limits = nearest_limits(saved.time_limit, saved.memory_limit)
    problem = replace(problem, definition=replace(problem.definition, limits=limits))
    like = problem.test_of("", "", GROUP)
    return problem, [
        _sample(
            like, f"cph-{number}", case.input, case.output if case.output.strip() else None, problem
        )
        for number, case in enumerate(saved.tests, 1)
        if case.input.strip() or case.output.strip()  # cph starts with an empty one
    ]


def nearest_limits(milliseconds: float | None, megabytes: float | None) -> ProblemLimits:
    """A contest's limits, within what a problem may state."""
    seconds = min(milliseconds / 1000, 600) if milliseconds and milliseconds > 0 else LIMITS.time
    memory = min(max(megabytes, 16), 65536) if megabytes and megabytes > 0 else LIMITS.memory
    return ProblemLimits(max(seconds, 0.001), round(memory))
