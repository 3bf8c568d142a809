"""Reads Python literals in linear time, without running anything."""

from __future__ import annotations

import ast
import math
import re
import warnings
from typing import Any

from judge.kit.values import bulk

MAX_DEPTH = 200  # as in Python's own parser
MAX_DIGITS = 100_000  # converting more would take seconds
DIGITS_AT_ONCE = 4000  # Python refuses to convert more than 4300
SHORTEST_BULK = 64  # bytes

SPACE = re.compile(rb"\s*(?:#[^\n]*\s*)*")
REAL = rb"(?:\d[\d_]*(?:\.[\d_]*)?|\.\d[\d_]*)(?:[eE][-+]?\d+)?"
NUMBER = re.compile(
    rb"(?P<hex>[-+]?0[xX][0-9a-fA-F]+)"
    rb"|(?P<integer>[-+]?\d[\d_]*(?![-+\d_.eEjJ]))"
    rb"|(?P<complex>[-+]?(?:%b[-+])?%b[jJ])"
    rb"|(?P<real>[-+]?%b)" % (REAL, REAL, REAL)
)
STRING = re.compile(rb"""[bru]?(?:'[^'\\\n]*(?:\\.[^'\\\n]*)*'|"[^"\\\n]*(?:\\.[^"\\\n]*)*")""")
NAME = re.compile(rb"([-+]?)(?:(?:np|numpy|math)\.)?([A-Za-z_]\w*)")
KEYWORD = re.compile(rb"([A-Za-z_\x80-\xff][\w\x80-\xff]*)\s*=")
OPENINGS = re.compile(rb"\[+")

CONSTANTS = {
    b"None": None,
    b"True": True,
    b"False": False,
    b"null": None,
    b"true": True,
    b"false": False,
}
NOT_FINITE = {b"nan": math.nan, b"NaN": math.nan, b"inf": math.inf, b"Infinity": math.inf}
# What a literal cannot say, and what people paste from a session with numpy.
CONSTRUCTORS: dict[bytes, Any] = {
    b"set": set,
    b"frozenset": frozenset,
    b"complex": complex,
    b"float": float,
    b"float64": float,
    b"int64": int,
    b"array": lambda items: items,
}


class NotALiteral(ValueError):
    """The message says where and why."""


def read_value(text: bytes) -> Any:
    """Values with commas between them are a tuple, as in Python."""
    reader = LiteralReader(text)
    values = [reader.value()]
    is_tuple = False
    while reader.takes(b","):
        is_tuple = True
        if not reader.at_end():
            values.append(reader.value())
    reader.end()
    return tuple(values) if is_tuple else values[0]


class LiteralReader:
    def __init__(self, text: bytes) -> None:
        self._text = text
        self._place = 0
        self._bulk_allowance = 4 * len(text)  # bytes that may be tried as JSON in vain

    def value(self, depth: int = 0) -> Any:
        if depth > MAX_DEPTH:
            raise self.fault(f"it nests more than {MAX_DEPTH} levels deep")
        first = self._next_byte()
        if first == b"[":
            return self._list_in_bulk(depth) or self._items(b"]", depth)[0]
        if first == b"(":
            items, has_comma = self._items(b")", depth)
            return items[0] if len(items) == 1 and not has_comma else tuple(items)
        if first == b"{":
            return self._set_or_dict(depth)
        if found := self._match(NUMBER):
            return self._number(found)
        if found := self._match(STRING):
            return self._string(found[0])
        if found := self._match(NAME):
            return self._named(found, depth)
        raise self._unexpected("a value")

    def keyword(self) -> str | None:
        """The name in a `name=` that comes next."""
        self._next_byte()
        found = self._match(KEYWORD)
        return found[1].decode(errors="replace") if found else None

    def takes(self, symbol: bytes) -> bool:
        self._next_byte()
        if not self._text.startswith(symbol, self._place):
            return False
        self._place += len(symbol)
        return True

    def expect(self, symbol: bytes) -> None:
        if not self.takes(symbol):
            raise self._unexpected(f"'{symbol.decode()}'")

    def at_end(self) -> bool:
        return not self._next_byte()

    def end(self) -> None:
        if not self.at_end():
            raise self._unexpected("the end")

    def fault(self, why: str) -> NotALiteral:
        line = self._text.count(b"\n", 0, min(self._place, len(self._text.rstrip()))) + 1
        return NotALiteral(f"line {line}: {why}")

    def _list_in_bulk(self, depth: int) -> list[Any] | None:
        """A list usually ends with its line, or if it opens with n brackets, at n closing ones."""
        start, openings = self._place, OPENINGS.match(self._text, self._place)
        if not openings or self._bulk_allowance < 0 or len(openings[0]) > MAX_DEPTH:
            return None
        closings = b"]" * len(openings[0])
        stop = self._text.find(b"\n", start) if depth == 0 else -1  # by far the faster search
        if stop < 0 or not self._text.endswith(closings, start, stop):
            stop = self._text.find(closings, start)
            stop = len(self._text) if stop < 0 else stop + len(closings)
        if stop - start < SHORTEST_BULK:
            return None
        part = memoryview(self._text)[start:stop]
        has_escapes = self._text.find(b"\\", start, stop) >= 0  # which JSON reads differently
        try:
            items: list[Any] = [] if has_escapes else bulk.decode(part)
        except (ValueError, RecursionError):
            items = []
        if items:
            self._place = stop
        else:
            self._bulk_allowance -= len(part)
        return items

    def _items(self, closing: bytes, depth: int) -> tuple[list[Any], bool]:
        """Also whether there was a comma."""
        self._place += 1
        items: list[Any] = []
        while not self.takes(closing):
            items.append(self.value(depth + 1))
            if not self.takes(b","):
                self._close(closing)
                return items, len(items) > 1
        return items, True

    def _set_or_dict(self, depth: int) -> set[Any] | dict[Any, Any]:
        self._place += 1
        keys: list[Any] = []
        values: list[Any] = []
        while not self.takes(b"}"):
            keys.append(self.value(depth + 1))
            if values or (len(keys) == 1 and self._next_byte() == b":"):
                self.expect(b":")
                values.append(self.value(depth + 1))
            if not self.takes(b","):
                self._close(b"}")
                break
        try:
            return dict(zip(keys, values)) if values or not keys else set(keys)
        except TypeError:
            raise self.fault("a list, set or dict cannot be a key or in a set") from None

    def _close(self, closing: bytes) -> None:
        if not self.takes(closing):
            raise self._unexpected(f"',' or '{closing.decode()}'")

    def _number(self, found: re.Match[bytes]) -> int | float | complex:
        token = found[0].decode()
        try:
            if found.lastgroup == "integer":
                return _integer(token)
            if found.lastgroup == "hex":
                return int(token, 16)
            return float(token) if found.lastgroup == "real" else complex(token)
        except ValueError:
            raise self.fault(
                f"{token[:20]!r} is not a number of up to {MAX_DIGITS} digits"
            ) from None

    def _string(self, token: bytes) -> Any:
        try:
            if token[:1] in b"'\"" and b"\\" not in token:
                return token[1:-1].decode()
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # about escapes such as \d
                return ast.literal_eval(token.decode())
        except (ValueError, SyntaxError):
            raise self.fault("a string has a bad escape, or is not UTF-8") from None

    def _named(self, found: re.Match[bytes], depth: int) -> Any:
        sign, name = found.groups()
        if name in NOT_FINITE:
            return -NOT_FINITE[name] if sign == b"-" else NOT_FINITE[name]
        if name in CONSTANTS and not sign:
            return CONSTANTS[name]
        if name in CONSTRUCTORS and self._next_byte() == b"(":
            arguments = self._items(b")", depth)[0]
            try:
                value = CONSTRUCTORS[name](*arguments)
                return -value if sign == b"-" else value
            except (TypeError, ValueError, OverflowError):
                raise self.fault(f"{name.decode()}(...) cannot be made of that") from None
        raise self.fault(f"{found[0][:40].decode()} is not a Python literal; text needs quotes")

    def _next_byte(self) -> bytes:
        byte = self._text[self._place : self._place + 1]
        if byte.isspace() or byte == b"#":
            self._match(SPACE)
            return self._text[self._place : self._place + 1]
        return byte

    def _match(self, pattern: re.Pattern[bytes]) -> re.Match[bytes] | None:
        if found := pattern.match(self._text, self._place):
            self._place = found.end()
        return found

    def _unexpected(self, wanted: str) -> NotALiteral:
        rest = self._text[self._place : self._place + 20].partition(b"\n")[0]
        found = repr(rest.decode(errors="replace")) if rest else "the end"
        return self.fault(f"expected {wanted}, found {found}")


def _integer(token: str) -> int:
    if len(token) <= DIGITS_AT_ONCE:
        return int(token)
    if len(digits := token.lstrip("+-").replace("_", "")) > MAX_DIGITS:
        raise ValueError
    value = 0
    for start in range(0, len(digits), DIGITS_AT_ONCE):
        part = digits[start : start + DIGITS_AT_ONCE]
        value = value * 10 ** len(part) + int(part)
    return -value if token.startswith("-") else value
