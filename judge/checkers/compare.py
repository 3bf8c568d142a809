"""Compares two files token by token, holding only a block of each in memory."""

import itertools
import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO, NamedTuple

from judge.kit.tokens import is_integer, is_within, parse_real
from judge.sandbox.streams import chunks_of, size_of

WHITESPACE = b" \n\t\r\v\f"
VECTORIZE_FROM_BYTES = 1 << 18  # below this, importing numpy costs more than it saves


class Rules(NamedTuple):
    numeric: bool = False
    absolute: float = 0.0
    relative: float = 0.0
    ignore_case: bool = False


class Difference(NamedTuple):
    """The first pair of tokens that do not match. None stands for the end of a file."""

    expected: bytes | None
    received: bytes | None
    answer_offset: int
    output_offset: int


def tokens_match(expected: bytes, received: bytes, rules: Rules) -> bool:
    if expected == received:
        return True
    if rules.numeric:
        if is_integer(expected) and is_integer(received):
            return _canonical(expected) == _canonical(received)
        if (target := parse_real(expected)) is not None:
            value = parse_real(received)
            return value is not None and is_within(value, target, rules.absolute, rules.relative)
    return rules.ignore_case and expected.lower() == received.lower()


def _canonical(integer: bytes) -> tuple[bool, bytes]:
    digits = integer.lstrip(b"+-").lstrip(b"0")
    return bool(digits) and integer.startswith(b"-"), digits


def first_difference(answer: BinaryIO, output: BinaryIO, rules: Rules) -> Difference | None:
    vectorize = rules.numeric and size_of(answer) >= VECTORIZE_FROM_BYTES
    expected, received = _Cursor(answer), _Cursor(output)
    while True:
        while expected.is_spent and received.is_spent:
            if not any([expected.load_block(), received.load_block()]):
                return None
            if expected.block != received.block:  # equal blocks need not even be split
                expected.split_block()
                received.split_block()
        count = min(expected.refill(), received.refill())
        if count == 0:
            if expected.is_spent and received.is_spent:
                return None
            place: int | None = 0
        else:
            place = _first_mismatch(expected.peek(count), received.peek(count), rules, vectorize)
        if place is not None:
            (wanted, answer_offset), (got, output_offset) = expected.at(place), received.at(place)
            return Difference(wanted, got, answer_offset, output_offset)
        expected.used += count
        received.used += count


def _first_mismatch(
    expected: list[bytes], received: list[bytes], rules: Rules, vectorize: bool
) -> int | None:
    if expected == received:
        return None
    doubtful: Iterable[int] = range(len(expected))
    if vectorize:
        from judge.checkers.vectorized import doubtful_places

        doubtful = doubtful_places(expected, received, rules.absolute, rules.relative)
    for place in doubtful:
        if not tokens_match(expected[place], received[place], rules):
            return place
    return None


def blocks_of(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, cut only at whitespace."""
    unfinished: list[bytes] = []
    for chunk in chunks:
        cut = max(map(chunk.rfind, WHITESPACE)) + 1
        if cut:
            yield b"".join([*unfinished, chunk[:cut]])
            unfinished.clear()
        unfinished.append(chunk[cut:])
    if last := b"".join(unfinished):
        yield last


class _Cursor:
    def __init__(self, file: BinaryIO) -> None:
        self._blocks = blocks_of(chunks_of(file))
        self._block_offset = 0
        self._tokens: list[bytes] = []
        self.block = b""
        self.used = 0

    @property
    def is_spent(self) -> bool:
        return self.used == len(self._tokens)

    def load_block(self) -> bool:
        self._block_offset += len(self.block)
        self.block = next(self._blocks, b"")
        self._tokens, self.used = [], 0
        return bool(self.block)

    def split_block(self) -> None:
        self._tokens = self.block.split()

    def refill(self) -> int:
        """How many tokens are at hand; 0 only at the end of the file."""
        while self.is_spent and self.load_block():
            self.split_block()
        return len(self._tokens) - self.used

    def peek(self, count: int) -> list[bytes]:
        return self._tokens[self.used : self.used + count]

    def at(self, place: int) -> tuple[bytes | None, int]:
        """The token `place` steps ahead, and its offset in the file."""
        tokens = itertools.islice(re.finditer(rb"\S+", self.block), self.used + place, None)
        if found := next(tokens, None):
            return found[0], self._block_offset + found.start()
        return None, self._block_offset
