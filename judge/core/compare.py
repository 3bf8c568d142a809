"""Compares two files token by token, holding only a block of each in memory."""

import io
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO, NamedTuple

from judge.core.reals import doubtful_places, values_of
from judge.core.streams import are_equal, chunks_of
from judge.kit.tokens import Rules, tokens_match

WHITESPACE = b" \n\t\r\v\f"


class Difference(NamedTuple):
    """The first pair of tokens that do not match. None stands for the end of a file."""

    expected: bytes | None
    received: bytes | None
    answer_offset: int
    output_offset: int


def first_difference(answer: BinaryIO, output: BinaryIO, rules: Rules) -> Difference | None:
    expected, received = _Cursor(answer, rules.numeric), _Cursor(output, rules.numeric)
    while True:
        while expected.is_spent and received.is_spent:
            if not any([expected.load_block(), received.load_block()]):
                return None
            if expected.block != received.block:  # equal blocks need not even be split
                expected.read_block()
                received.read_block()
        count = min(expected.refill(), received.refill())
        if expected.is_spent and received.is_spent:
            return None
        place = _first_mismatch(expected, received, count, rules) if count else 0
        if place is not None:
            (wanted, answer_offset), (got, output_offset) = expected.at(place), received.at(place)
            return Difference(wanted, got, answer_offset, output_offset)
        expected.used += count
        received.used += count


def first_line_spaced_differently(answer: BinaryIO, output: BinaryIO) -> int | None:
    """For files whose tokens match."""
    if are_equal(answer, output):
        return None
    pairs = itertools.zip_longest(lines_of(answer), lines_of(output), fillvalue=b"")
    for number, lines in enumerate(pairs, 1):
        if lines[0] != lines[1] and len({re.sub(rb"\S+", b"x", line) for line in lines}) > 1:
            return number
    return None


def _first_mismatch(
    expected: "_Cursor", received: "_Cursor", count: int, rules: Rules
) -> int | None:
    doubtful: Sequence[int] = range(count)
    if rules.numeric:
        targets, values = (it.values[it.used : it.used + count] for it in (expected, received))
        doubtful = doubtful_places(targets, values, rules)
    if not doubtful or (wanted := expected.tokens(count)) == (got := received.tokens(count)):
        return None
    return next((it for it in doubtful if not tokens_match(wanted[it], got[it], rules)), None)


def lines_of(file: BinaryIO) -> Iterator[bytes]:
    for block in blocks_of(chunks_of(file), b"\n"):
        yield from io.BytesIO(block)


def blocks_of(chunks: Iterable[bytes], ends: bytes = WHITESPACE) -> Iterator[bytes]:
    """The same bytes, cut only after one of `ends`."""
    unfinished: list[bytes] = []
    for chunk in chunks:
        cut = max(map(chunk.rfind, ends)) + 1
        if cut:
            yield b"".join([*unfinished, chunk[:cut]])
            unfinished.clear()
        unfinished.append(chunk[cut:])
    if last := b"".join(unfinished):
        yield last


class _Cursor:
    """A place among a file's tokens. A block of numbers is split only if need be."""

    def __init__(self, file: BinaryIO, is_numeric: bool) -> None:
        self._blocks = blocks_of(chunks_of(file))
        self._block_offset = 0
        self._tokens: list[bytes] = []
        self._count = 0
        self._is_numeric = is_numeric
        self.values: list[float] = []
        self.block = b""
        self.used = 0

    @property
    def is_spent(self) -> bool:
        return self.used == self._count

    def load_block(self) -> bool:
        self._block_offset += len(self.block)
        self.block = next(self._blocks, b"")
        self._tokens, self._count, self.used = [], 0, 0
        return bool(self.block)

    def read_block(self) -> None:
        if self._is_numeric:
            self.values = values_of(self.block)
            self._count = len(self.values)
        else:
            self._tokens = self.block.split()
            self._count = len(self._tokens)

    def refill(self) -> int:
        """How many tokens are at hand; 0 only at the end of the file."""
        while self.is_spent and self.load_block():
            self.read_block()
        return self._count - self.used

    def tokens(self, count: int) -> list[bytes]:
        self._tokens = self._tokens or self.block.split()
        return self._tokens[self.used : self.used + count]

    def at(self, place: int) -> tuple[bytes | None, int]:
        """The token `place` steps ahead, and its offset in the file."""
        tokens = itertools.islice(re.finditer(rb"\S+", self.block), self.used + place, None)
        if found := next(tokens, None):
            return found[0], self._block_offset + found.start()
        return None, self._block_offset
