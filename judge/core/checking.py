"""Whether an output is right, by the built-in comparison."""

import io
import re
from typing import BinaryIO, NamedTuple

from judge.core.compare import first_difference, first_line_spaced_differently
from judge.core.definition import Comparison, Measure
from judge.kit.tokens import Rules


class Wrong(NamedTuple):
    """Why an output is wrong, and the byte offsets to show it at."""

    message: str
    answer_offset: int | None = None
    output_offset: int | None = None


class Right(NamedTuple):
    score: float | None = None  # if the checker gives one


def rules_for(settings: Comparison) -> Rules:
    if settings.tolerance is None:
        return Rules(ignore_case=settings.ignore_case)
    return Rules(
        numeric=True,
        absolute=0 if settings.measure is Measure.RELATIVE else settings.tolerance,
        relative=0 if settings.measure is Measure.ABSOLUTE else settings.tolerance,
        ignore_case=settings.ignore_case,
    )


def compare_output(answer: BinaryIO, output: BinaryIO, rules: Rules) -> Wrong | Right:
    if difference := first_difference(answer, output, rules):
        from judge.core.differences import explain

        message = explain(difference, answer, output, rules)
        return Wrong(message, difference.answer_offset, difference.output_offset)
    if rules.same_spaces and (line := first_line_spaced_differently(answer, output)):
        return Wrong(
            f"Line {line}: the spaces or line ends differ, and in this problem they count."
        )
    return Right()


def are_alike(left: str, right: str, settings: Comparison) -> bool:
    """Whether two outputs, right or wrong, say the same."""
    if settings.free_signs:
        left, right = (re.sub(r"(?<!\S)-", "", output) for output in (left, right))
    streams = io.BytesIO(left.encode()), io.BytesIO(right.encode())
    return not first_difference(*streams, rules_for(settings))
