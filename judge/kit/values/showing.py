"""Plain values in few words, for messages."""

from collections.abc import Iterator
from typing import Any

from judge.kit.values.writing import literal

Shape = tuple[int, ...]
SEQUENCES = (list, tuple)
NUMBERS = (int, float, complex)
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


def brief(value: Any, width: int = 60) -> str:
    """Its literal, cut short if need be. Only what is shown is looked at."""
    text = ""
    for piece in _pieces(value, width):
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


def _pieces(value: Any, width: int) -> Iterator[str]:
    if not isinstance(value, (*SEQUENCES, dict)):
        yield literal(value[:width] if isinstance(value, str | bytes) else value)
        return
    opening, closing = {list: ("[", "]"), tuple: ("(", ")"), dict: ("{", "}")}[type(value)]
    yield opening
    for place, item in enumerate(value):
        yield ", " if place else ""
        yield from _pieces(item, width)
        if isinstance(value, dict):
            yield ": "
            yield from _pieces(value[item], width)
    yield ",)" if isinstance(value, tuple) and len(value) == 1 else closing
