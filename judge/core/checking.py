"""Whether an output is right, by the built-in comparison."""

import io
import re
from typing import BinaryIO, NamedTuple

from judge.core.compare import first_difference, first_line_spaced_differently, lines_of
from judge.core.definition import Comparison, Layout, Measure
from judge.core.streams import are_equal
from judge.kit.tokens import Rules


class Wrong(NamedTuple):
    """Why an output is wrong, and the byte offsets to show it at."""

    message: str
    answer_offset: int | None = None
    output_offset: int | None = None
    is_about_layout: bool = False


class Right(NamedTuple):
    score: float | None = None  # if the checker gives one


def rules_for(settings: Comparison) -> Rules:
    rules = Rules(ignore_case=settings.ignore_case, same_layout=settings.layout is Layout.EXACT)
    if settings.tolerance is None:
        return rules
    return rules._replace(
        numeric=True,
        absolute=0 if settings.measure is Measure.RELATIVE else settings.tolerance,
        relative=0 if settings.measure is Measure.ABSOLUTE else settings.tolerance,
    )


def compare_output(answer: BinaryIO, output: BinaryIO, rules: Rules) -> Wrong | Right:
    difference = first_difference(answer, output, rules)
    if rules.same_layout and not are_equal(answer, output):
        from judge.kit.layout import first_misplaced

        found = first_misplaced(lines_of(answer), lines_of(output))
        if found and (not difference or difference.output_offset >= found.line_offset):
            return Wrong(
                found.message, found.answer_offset, found.output_offset, is_about_layout=True
            )
    if difference:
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
    return isinstance(compare_output(*streams, rules_for(settings)), Right)
