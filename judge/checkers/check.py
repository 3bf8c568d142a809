"""Chooses between the problem's own checker and the built-in comparison."""

from typing import BinaryIO, NamedTuple

from judge.checkers.compare import Rules, first_difference
from judge.jury import Jury
from judge.problem.schema import Comparison, Measure


class Wrong(NamedTuple):
    """Why an output is wrong, and the byte offsets to show it at."""

    message: str
    answer_offset: int | None = None
    output_offset: int | None = None


def rules_for(settings: Comparison) -> Rules:
    if settings.tolerance is None:
        return Rules(ignore_case=settings.ignore_case)
    return Rules(
        numeric=True,
        absolute=0 if settings.measure is Measure.RELATIVE else settings.tolerance,
        relative=0 if settings.measure is Measure.ABSOLUTE else settings.tolerance,
        ignore_case=settings.ignore_case,
    )


def check_output(
    jury: Jury, test_name: str, test_input: BinaryIO, output: BinaryIO, answer: BinaryIO
) -> Wrong | None:
    """None if the output is right. Raises ProblemError if the problem's checker breaks."""
    if jury.problem.checker:
        reason = jury.why_wrong(test_input, output, answer, test_name)
        return None if reason is None else Wrong(reason)
    rules = rules_for(jury.problem.definition.checker)
    if not (difference := first_difference(answer, output, rules)):
        return None
    from judge.checkers.explain import explain

    message = explain(difference, answer, output, rules)
    return Wrong(message, difference.answer_offset, difference.output_offset)
