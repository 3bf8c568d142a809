"""Whether values stand where the answer has them. Only trailing whitespace is free."""

import re
from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

SPACED_TOKEN = re.compile(rb"(\s*+)\S+")
BYTES_BEFORE, SHOWN_CHARACTERS = 30, 60


class Misplaced(NamedTuple):
    message: str
    line_offset: int  # in the output
    answer_offset: int
    output_offset: int


def first_misplaced(answer: Iterable[bytes], output: Iterable[bytes]) -> Misplaced | None:
    """Takes lines. What the tokens are, and whether more follow, is for the caller to compare."""
    answer_offset = output_offset = 0
    for number, lines in enumerate(zip(answer, output, strict=False), 1):
        expected, received = lines[0].rstrip(), lines[1].rstrip()
        if expected != received and (places := _first_unlike_gap(expected, received)):
            message = _in_words(number, expected, received, *places)
            offsets = answer_offset + places[0], output_offset + places[1]
            return Misplaced(message, output_offset, *offsets)
        answer_offset += len(lines[0])
        output_offset += len(lines[1])
    return None


def without_trailing_space(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.rstrip().split("\n"))


def with_visible_spaces(line: str) -> str:
    return line.replace(" ", "·").replace("\t", "\\t")


def _first_unlike_gap(expected: bytes, received: bytes) -> tuple[int, int] | None:
    """Where it starts in each line. A line's end is a gap like no other."""
    for wanted, got in zip_longest(*map(SPACED_TOKEN.finditer, (expected, received))):
        if not (wanted and got and wanted[1] == got[1]):
            return wanted.start() if wanted else len(expected), got.start() if got else len(
                received
            )
    return None


def _in_words(number: int, expected: bytes, received: bytes, wanted_at: int, got_at: int) -> str:
    column = len(received[:got_at].decode(errors="replace")) + 1
    message = (
        f"Line {number}, column {column}: the layout differs. "
        f"Expected {_gap(expected, wanted_at)}, got {_gap(received, got_at)}."
    )
    if not (expected and received):
        return message
    shown = f"{_around(expected, wanted_at)}, and yours is {_around(received, got_at)}"
    return f"{message} With · for a space, the line should be {shown}."


def _gap(line: bytes, start: int) -> str:
    if not (found := SPACED_TOKEN.match(line, start)):
        return "the end of the line" if line else "an empty line"
    if (gap := found[1]).strip(b" "):
        return "a tab" if b"\t" in gap else "whitespace other than spaces"
    return {0: "no space", 1: "1 space"}.get(len(gap), f"{len(gap)} spaces")


def _around(line: bytes, place: int) -> str:
    start = max(0, place - BYTES_BEFORE)
    text = line[start : start + 4 * SHOWN_CHARACTERS + 4].decode(errors="ignore")
    before, after = "..." if start else "", "..." if len(text) > SHOWN_CHARACTERS else ""
    return f"'{before}{with_visible_spaces(text[:SHOWN_CHARACTERS])}{after}'"
