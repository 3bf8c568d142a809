"""Helpers for generators."""

from collections.abc import Iterable, Iterator
from typing import Any


def join_lines(*rows: object, decimals: int = 6) -> str:
    """An input with a line per argument. The values of a list are joined with spaces.

    A list of lists, or a 2-D array, gives a line for each of its rows. Reals get at most
    `decimals` decimals, and never an exponent.
    """

    def written(value: object) -> str:
        if not isinstance(value, float):
            return str(value)
        text = f"{value:z.{decimals}f}"
        return text.rstrip("0").rstrip(".") if decimals else text

    return "".join(" ".join(map(written, line)) + "\n" for row in rows for line in _lines(row))


def _lines(row: Any) -> Iterator[list[object]]:
    if getattr(row, "ndim", 0) > 1:
        for inner in row.tolist():  # the rows of a numpy matrix would be matrices, without end
            yield from _lines(inner)
        return
    if not _holds_values(type(row)):
        yield [row]
        return
    items = list(row)
    are_lists = {_holds_values(kind) for kind in set(map(type, items))}
    if True not in are_lists:
        yield items
    elif False not in are_lists:
        for item in items:
            yield from _lines(item)
    else:  # such as a count, and then that many values
        yield [value for item in items for line in _lines(item) for value in line]


def _holds_values(kind: type) -> bool:
    return issubclass(kind, Iterable) and not issubclass(kind, str)
