"""Reads a problem of Library Checker."""

import os
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from judge.core.definition import MAX_TESTS
from judge.core.findings import BrokenProblem, Finding
from judge.core.problem import FULL_SCORE, Generated, Grading, Group, Problem, ScoreRule, Test
from judge.problem.icpc.files import checked
from judge.problem.library_checker.info import Batch, Info, read_info, summary
from judge.problem.library_checker.programs import REFERENCE, Programs
from judge.problem.library_checker.statement import with_text
from judge.storage.problem_folders import LIBRARY_CHECKER_INFO

SAMPLES, TESTS = "samples", "tests"


def load_library_checker(folder: Path, findings: list[Finding], with_statement: bool) -> Problem:
    info = read_info(folder)
    if not 0 < sum(batch.number for batch in info.tests) <= MAX_TESTS:
        message = f"must list from 1 to {MAX_TESTS} tests. Mend its [[tests]]."
        raise BrokenProblem(Finding(folder / LIBRARY_CHECKER_INFO, None, message))
    programs = Programs(folder, info)
    generated = [batch.name for batch in info.tests if not batch.name.endswith(".in")]
    problem = Problem(
        id=folder.name,
        folder=folder,
        definition=summary(folder, info),
        root=_groups(folder, info),
        generator_programs={name: programs.generator(name) for name in generated},
        validators=(programs.referee(info.verifier),),
        checkers=(programs.referee(info.checker),),
        reference=programs.solution(REFERENCE),
        is_foreign=True,
        keeps_encoding=True,
        definition_name=LIBRARY_CHECKER_INFO,
        tests_folder="gen",
        solutions_folder="sol",
        credits=(("Source", "Library Checker"),),
    )
    findings += [
        Finding(test.input, None, f"is missing. Add it, or mend {LIBRARY_CHECKER_INFO}.")
        for test in problem.tests
        if isinstance(test.input, Path) and not os.path.isfile(test.input)
    ]
    return with_text(problem, info) if with_statement else problem


def _groups(folder: Path, info: Info) -> Group:
    tests = [test for batch in info.tests for test in _tests(folder, batch)]
    groups = [
        Group(name, 0, members)
        for name in (SAMPLES, TESTS)
        if (members := tuple(test for test in tests if test.group == name))
    ]
    groups[-1] = replace(groups[-1], points=FULL_SCORE)
    return Group("", FULL_SCORE, tuple(groups), grading=Grading(ScoreRule.SUM, goes_on=True))


def _tests(folder: Path, batch: Batch) -> Iterator[Test]:
    for number in range(batch.number):
        name = f"{Path(batch.name).stem}_{number:02}"
        if batch.name.endswith(".in"):
            file = checked(folder, (folder / "gen" / batch.name).with_name(f"{name}.in"))
            is_sample = name.startswith("example")
            yield Test(name, SAMPLES if is_sample else TESTS, file, None, is_sample=is_sample)
        else:
            yield Test(name, TESTS, Generated(batch.name, [str(number)], {}, 0), None)
