"""Do a package's validators accept its tests, and refuse what it says that they must?"""

from collections.abc import Sequence
from pathlib import Path

from judge.authoring.verify.review import Review
from judge.core.checking import Wrong
from judge.core.findings import BrokenProblem, Finding
from judge.core.problem import JuryCode, Test
from judge.core.streams import chunks_of
from judge.engine.written import open_test_file
from judge.errors import UsageError
from judge.problem.icpc.programs import input_validator_paths
from judge.problem.icpc.validator_tests import OutputTest, validator_tests
from judge.storage.streams import sealed_stream


def check_validators(review: Review) -> None:
    usable = _usable_validators(review)
    own = validator_tests(review.problem, review.findings)
    if usable:
        _check_inputs(review, [*review.problem.tests, *(it.test for it in own.outputs)], usable)
    _check_invalid_inputs(review, own.invalid_inputs, usable)
    if own.outputs and review.problem.interactor:
        review.notes.append("The outputs under data/ were not checked: the problem is interactive.")
    else:
        _check_outputs(review, own.outputs)


def _usable_validators(review: Review) -> list[JuryCode]:
    usable = []
    for code in review.problem.validators:
        try:
            with review.cores.one():
                review.session.jury.build(code)
            usable.append(code)
        except (UsageError, BrokenProblem):
            review.notes.append(
                f"{code.file.name} was not run on the inputs: it does not build here."
            )
    return usable


def _check_inputs(review: Review, tests: Sequence[Test], validators: Sequence[JuryCode]) -> None:
    def validate(test: Test) -> None:
        with review.cores.one(), review.session.data.open_input(test)[0] as test_input:
            review.session.data.check_valid(test, test_input, validators)

    # A linked test is checked again only if its group asks something else of it.
    distinct = {(it.same_as or it.name, it.settings.validator_flags): it for it in tests}
    review.try_each("inputs", list(distinct.values()), validate)


def _check_invalid_inputs(
    review: Review, tests: Sequence[Test], validators: Sequence[JuryCode]
) -> None:
    problem = review.problem
    are_all_run = len(validators) == len(input_validator_paths(problem.folder))

    def refute(test: Test) -> None:
        assert isinstance(test.input, Path)
        # As it was saved, since a stray byte or line end may be just what makes it invalid.
        with open_test_file(test.input) as file, sealed_stream(chunks_of(file)) as test_input:
            if validators and review.session.jury.why_invalid(test, test_input, validators):
                return
        if are_all_run:
            message = "should be invalid, but every input validator accepts it. Mend either."
            raise BrokenProblem(problem.finding_at(test, message))
        review.notes.append(f"No input validator that runs here refuses {test.name}.")

    review.try_each("invalid inputs", tests, refute)


def _check_outputs(review: Review, cases: Sequence[OutputTest]) -> None:
    by_name = {case.test.name: case for case in cases}

    def check(test: Test) -> None:
        case = by_name[test.name]
        with (
            review.session.data.open(test) as files,
            open_test_file(case.output) as file,
            sealed_stream(chunks_of(file)) as output,
        ):
            found = review.session.jury.check(test, files, output)
        if case.is_right and isinstance(found, Wrong):
            message = f"should be accepted, but is not. {found.message}"
        elif not case.is_right and not isinstance(found, Wrong):
            message = "should be rejected, but is accepted."
        else:
            return
        raise BrokenProblem(Finding(case.output, None, f"{message} Mend it or the validator."))

    review.try_each("outputs", [case.test for case in cases], check)
