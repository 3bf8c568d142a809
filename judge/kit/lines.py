"""The strict reader that validators are given."""

import contextlib
import re
from collections.abc import Callable, Sequence
from typing import NoReturn, TypeVar

# Each matches one value, or several with a space between.
INTEGER, REAL = (
    re.compile(f"{value}(?: {value})*+")
    for value in (r"(?:0|-?[1-9][0-9]*+)", r"-?(?:0|[1-9][0-9]*+)(?:\.[0-9]++)?")
)

Number = TypeVar("Number", int, float)


class InvalidInput(Exception):
    """The input breaks the statement's format or constraints."""


class Lines:
    """Reads an input a line at a time. Values are separated by exactly one space.

    Each call reads whole lines. `fields` reads one line of mixed values, for `integer`, `real`
    and `choice` to convert.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self._lines = text.split("\n")[:-1]
        self._read = 0

    def line(self, pattern: str | None = None) -> str:
        """The next line, all of which must match the regular expression."""
        if self._read == len(self._lines):
            self.reject("the input ends here, too early")
        line = self._lines[self._read]
        self._read += 1
        if pattern and not re.fullmatch(pattern, line):
            self.reject(f"{line[:40]!r} does not match {pattern}")
        return line

    def fields(self, count: int) -> list[str]:
        line = self.line()
        fields = line.split(" ") if line else []
        if "" in fields:
            self.reject(
                "there is a stray space; values have one space between them and none around"
            )
        if len(fields) != count:
            self.reject(f"expected {count} values, found {len(fields)}")
        return fields

    def integers(self, count: int, low: int, high: int) -> list[int]:
        return self._numbers(self.fields(count), int, INTEGER, low, high)

    def reals(self, count: int, low: float, high: float) -> list[float]:
        return self._numbers(self.fields(count), float, REAL, low, high)

    def matrix(self, rows: int, columns: int, low: float, high: float) -> list[list[float]]:
        return self._table(rows, columns, float, REAL, low, high)

    def integer_matrix(self, rows: int, columns: int, low: int, high: int) -> list[list[int]]:
        return self._table(rows, columns, int, INTEGER, low, high)

    def integer(self, low: int, high: int, field: str | None = None) -> int:
        """The given field, or else a line that holds one integer."""
        return self._numbers(self._one(field), int, INTEGER, low, high)[0]

    def real(self, low: float, high: float, field: str | None = None) -> float:
        return self._numbers(self._one(field), float, REAL, low, high)[0]

    def choice(self, choices: Sequence[str], field: str | None = None) -> str:
        (word,) = self._one(field)
        if word not in choices:
            self.reject(f"{word[:40]!r} is not one of {', '.join(choices)}")
        return word

    def tree(self, nodes: int, first: int = 0) -> list[list[int]]:
        """A line for each edge of a tree whose nodes are numbered from `first`."""
        edges = self.integer_matrix(nodes - 1, 2, first, first + nodes - 1)
        neighbours: list[list[int]] = [[] for _ in range(nodes)]
        for a, b in edges:
            neighbours[a - first].append(b - first)
            neighbours[b - first].append(a - first)
        self._check_connected(neighbours)
        return edges

    def binary_tree(self, nodes: int) -> list[list[int]]:
        """A line `left right` for each node, with -1 for none. Node 0 is the root."""
        rows = self.integer_matrix(nodes, 2, -1, nodes - 1)
        children = [[child for child in row if child >= 0] for row in rows]
        if sum(map(len, children)) != nodes - 1:
            self.reject("every node but the root must be a child exactly once")
        self._check_connected(children)
        return rows

    def end(self) -> None:
        if self._read < len(self._lines):
            self._read += 1
            self.reject("the input should have ended before this line")

    def reject(self, message: str) -> NoReturn:
        raise InvalidInput(f"line {self._read}: {message}")

    def _check_connected(self, neighbours: list[list[int]]) -> None:
        reached, unvisited = {0}, [0]
        while unvisited:
            for node in neighbours[unvisited.pop()]:
                if node not in reached:
                    reached.add(node)
                    unvisited.append(node)
        if len(reached) < len(neighbours):
            self.reject("this is not a tree, as some node cannot be reached from the first")

    def _one(self, field: str | None) -> list[str]:
        return self.fields(1) if field is None else [field]

    def _table(
        self,
        rows: int,
        columns: int,
        convert: Callable[[str], Number],
        shape: re.Pattern[str],
        low: Number,
        high: Number,
    ) -> list[list[Number]]:
        lines = self._lines[self._read : self._read + rows]
        if len(lines) == rows and {line.count(" ") for line in lines} == {columns - 1}:
            with contextlib.suppress(InvalidInput):  # the slower way below finds the line
                values = self._numbers(" ".join(lines).split(" "), convert, shape, low, high)
                self._read += rows
                return [values[start : start + columns] for start in range(0, len(values), columns)]
        return [self._numbers(self.fields(columns), convert, shape, low, high) for _ in range(rows)]

    def _numbers(
        self,
        fields: list[str],
        convert: Callable[[str], Number],
        shape: re.Pattern[str],
        low: Number,
        high: Number,
    ) -> list[Number]:
        if fields and not shape.fullmatch(" ".join(fields)):
            odd = next(field for field in fields if not shape.fullmatch(field))
            kind = "integer" if shape == INTEGER else "decimal number"
            self.reject(f"{odd[:40]!r} is not a plain {kind}")
        values = list(map(convert, fields))
        if values and not low <= min(values) <= max(values) <= high:
            outlier = next(value for value in values if not low <= value <= high)
            self.reject(f"{outlier} is not between {low} and {high}")
        return values
