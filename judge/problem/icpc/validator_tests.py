"""The tests that a package keeps for its own validators. No submission is judged on them."""

from pathlib import Path
from typing import NamedTuple

from judge.core.findings import BrokenProblem, Finding
from judge.core.problem import CheckerScore, Problem, Test
from judge.problem.icpc.cases import TestMaker, cases_in
from judge.problem.icpc.data import DataReader
from judge.problem.icpc.files import checked

# The drafts had the plural.
INVALID_INPUT = ("invalid_input", "invalid_inputs")
INVALID_OUTPUT = ("invalid_output", "invalid_outputs")
VALID_OUTPUT = ("valid_output", "valid_outputs")


class OutputTest(NamedTuple):
    test: Test
    output: Path
    is_right: bool


class ValidatorTests(NamedTuple):
    invalid_inputs: list[Test]
    outputs: list[OutputTest]


def validator_tests(problem: Problem, findings: list[Finding]) -> ValidatorTests:
    assert problem.package
    reader = DataReader(problem.folder, problem.package.constants, findings, passed_over=[])
    data = reader.read((*INVALID_INPUT, *INVALID_OUTPUT, *VALID_OUTPUT))
    has_checker = bool(problem.checkers or problem.interactor)
    maker = TestMaker(problem.package.checker_flags, has_checker, needs_answers=False)
    found = ValidatorTests([], [])
    for case, lineage in cases_in([data]):
        kind = lineage[1].name
        test = maker.test(case, lineage, kind, checker_score=CheckerScore.IGNORED)
        if kind in INVALID_INPUT:
            found.invalid_inputs.append(test)
            continue
        output = checked(problem.folder, case.input.with_suffix(".out"))
        if not (case.answer and output.is_file()):
            message = f"needs both {output.stem}.ans and {output.name}. Add what is missing."
            raise BrokenProblem(Finding(case.input, None, message))
        found.outputs.append(OutputTest(test, output, is_right=kind in VALID_OUTPUT))
    return found
