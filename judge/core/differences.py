"""Puts the first difference into words."""

from typing import BinaryIO

from judge.core.compare import Difference, blocks_of
from judge.core.streams import chunks_of, line_at, read_at
from judge.kit.tokens import Rules, is_integer, likely_cause, parse_real, quoted

LINE_BYTES = 1000


def explain(difference: Difference, answer: BinaryIO, output: BinaryIO, rules: Rules) -> str:
    expected, received, answer_offset, output_offset = difference
    if received is None:
        assert expected is not None
        missing = _count_tokens(answer, answer_offset)
        if not any(chunk.strip() for chunk in chunks_of(output)):
            return f"Nothing was printed; expected {_values(missing)}, first {quoted(expected)}."
        return f"The output ends early: {_values(missing)} missing, first {quoted(expected)}."
    line, line_start = line_at(output, output_offset)
    place = f"Line {line}, value {_count_tokens(output, line_start, output_offset) + 1}"
    cause = likely_cause(received, read_at(output, line_start, LINE_BYTES).partition(b"\n")[0])
    if expected is None:
        extra = _values(_count_tokens(output, output_offset))
        return f"{place}: {extra} extra after the answer, first {quoted(received)}.{cause}"
    detail = _near_miss(expected, received, rules) or cause
    return f"{place}: expected {quoted(expected)}, got {quoted(received)}.{detail}"


def _near_miss(expected: bytes, received: bytes, rules: Rules) -> str:
    if expected.lower() == received.lower():
        return " Only the letter case differs."
    target, value = parse_real(expected), parse_real(received)
    if target is None or value is None:
        return ""
    if (
        is_integer(expected)
        and is_integer(received)
        and not (rules.plain_doubles and rules.numeric)
    ):
        return " Integers must be equal, whatever the tolerance." if rules.numeric else ""
    if not rules.numeric:
        is_rounded = is_integer(expected) and abs(value - target) <= 1e-9 * abs(target)
        if is_rounded:
            return " Print an integer, with no point or exponent: in Python, divide with //."
        return " This problem compares text, so the spelling matters." if value == target else ""
    error = abs(value - target)
    relative = f" ({error / abs(target):.2g} relative)" if target else ""
    allowed = max(rules.absolute, rules.relative)
    return f" The error is {error:.2g}{relative}; {allowed:g} is allowed.".replace("e-0", "e-")


def _count_tokens(file: BinaryIO, start: int, stop: int | None = None) -> int:
    return sum(len(block.split()) for block in blocks_of(chunks_of(file, start, stop)))


def _values(count: int) -> str:
    return "1 value" if count == 1 else f"{count} values"
