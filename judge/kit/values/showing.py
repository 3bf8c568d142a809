"""Plain values in few words, for messages."""

from collections.abc import Iterator
from typing import Any

from judge.kit.values.writing import literal

Shape = tuple[int, ...]
SEQUENCES = (list, tuple)
NUMBERS = (int, float, complex)
BRACKETS = {list: ("[", "]"), tuple: ("(", ")"), dict: ("{", "}")}
DIGITS = 7
KINDS = (
    (bool, "a bool"),
    (NUMBERS, "a number"),
    (str, "a string"),
    (bytes, "bytes"),
    (list, "a list"),
    (tuple, "a tuple"),
    ((set, frozenset), "a set"),
    (dict, "a dict"),
)


def rows_of(value: Any, width: int = 76, count: int = 8) -> list[str]:
    """One line if it fits. Otherwise reals are rounded, and what it holds gets a line each."""
    if (line := brief(value, width)) == brief(value, 2 * width):
        return [line]
    if not (isinstance(value, SEQUENCES) and isinstance(value[0], (*SEQUENCES, dict))):
        return [brief(value, 3 * width, DIGITS)]
    rows = [brief(item, width - 2, DIGITS) for item in value[:count]]
    if len(value) > count:
        rows[-1] = "..."
    opening, closing = BRACKETS[type(value)]
    return (opening + ",\n ".join(rows) + closing).split("\n")


def brief(value: Any, width: int = 60, digits: int | None = None) -> str:
    """Its literal, cut short if need be. Only what is shown is looked at."""
    text = ""
    for piece in _pieces(value, width, digits):
        text += piece
        if len(text) > width:
            return f"{text[: width - 3]}..."
    return text


def kind_of(value: Any) -> str:
    return next((words for kinds, words in KINDS if isinstance(value, kinds)), "None")


def shape_of(value: Any) -> Shape | None:
    """None unless it is a number, or numbers in rows of equal length."""
    shape: list[int] = []
    level = [value]
    while level and all(isinstance(it, SEQUENCES) for it in level):
        if len(lengths := set(map(len, level))) > 1:
            return None
        shape += lengths
        level = [item for row in level for item in row]
    return tuple(shape) if set(map(type, level)) <= {bool, *NUMBERS} else None


def _pieces(value: Any, width: int, digits: int | None) -> Iterator[str]:
    if digits and isinstance(value, float):
        value = float(f"{value:.{digits}g}")
    if not isinstance(value, (*SEQUENCES, dict)):
        yield literal(value[:width] if isinstance(value, str | bytes) else value)
        return
    opening, closing = BRACKETS[type(value)]
    yield opening
    for place, item in enumerate(value):
        yield ", " if place else ""
        yield from _pieces(item, width, digits)
        if isinstance(value, dict):
            yield ": "
            yield from _pieces(value[item], width, digits)
    yield ",)" if isinstance(value, tuple) and len(value) == 1 else closing
