"""Writes values as Python literals, each on one line. Arrays become nested lists."""

from __future__ import annotations

import cmath
import math
import numbers
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from judge.kit.values import bulk
from judge.kit.values.reading import MAX_DEPTH

LARGEST_DECIMAL = 10**4000  # Python refuses to convert much more, but has no limit in hexadecimal
LEAST_BULK = 10_000  # numbers
BLOCK = 20_000  # numbers of an array that are turned into objects at a time

Emit = Callable[[bytes], object]


class NotAValue(TypeError):
    """The message names what cannot be written, as in 'a generator'."""


def literal(value: Any) -> str:
    parts: list[bytes] = []
    write_value(value, parts.append)
    return b"".join(parts).decode()


def write_value(value: Any, emit: Emit, depth: int = 0) -> None:
    if depth > MAX_DEPTH:
        raise NotAValue(f"a value that holds itself, or nests over {MAX_DEPTH} levels deep")
    if type(value) is list:  # by far the commonest, and asking an abstract class takes long
        _write_list(value, emit, depth)
    elif type(value).__name__ == "ndarray":
        _write_array(value, emit, depth)
    elif (text := _scalar(value)) is not None:
        emit(text.encode())
    elif hasattr(value, "tolist") and not isinstance(value, type):
        _write_array(value, emit, depth)
    elif isinstance(value, tuple):
        _write_items(b"(", value, b",)" if len(value) == 1 else b")", emit, depth)
    elif isinstance(value, Sequence):
        _write_list(value, emit, depth)
    elif isinstance(value, Mapping):
        emit(b"{")
        for place, (key, item) in enumerate(value.items()):
            emit(b", " if place else b"")
            _write_key(key, emit, depth + 1)
            emit(b": ")
            write_value(item, emit, depth + 1)
        emit(b"}")
    elif isinstance(value, (set, frozenset)):
        _write_set(value, emit, depth)
    elif hasattr(value, "to_numpy") and not isinstance(value, type):
        write_value(value.to_numpy(), emit, depth + 1)
    else:
        raise NotAValue(_description(value))


def _scalar(value: Any) -> str | None:
    """A subclass is written as its base is, whatever its own repr says."""
    if value is None or isinstance(value, bool):
        return repr(value)
    if isinstance(value, int):
        return int.__repr__(value) if abs(value) < LARGEST_DECIMAL else hex(value)
    if isinstance(value, float):
        return float.__repr__(value)
    if isinstance(value, str):
        return str.__repr__(value)
    if isinstance(value, (bytes, bytearray)):
        return repr(bytes(value))
    if not isinstance(value, numbers.Number):
        return None
    if isinstance(value, numbers.Rational) and value.denominator == 1:
        return _scalar(int(value.numerator))
    number = complex(value)  # type: ignore[call-overload]
    if isinstance(value, numbers.Real) or not isinstance(value, numbers.Complex):  # or a Decimal
        return repr(number.real)
    return repr(number) if cmath.isfinite(number) else f"complex({number.real}, {number.imag})"


def _write_array(array: Any, emit: Emit, depth: int) -> None:
    kind = getattr(getattr(array, "dtype", None), "kind", None)
    is_plain = type(array).__name__ == "ndarray" and kind in ("f", "i", "u") and array.itemsize <= 8
    if not (is_plain and array.size >= LEAST_BULK and _is_finite(array)):
        write_value(array.tolist(), emit, depth + 1)
        return
    rows = max(1, BLOCK * len(array) // array.size)
    for start in range(0, len(array), rows):
        emit(b"," if start else b"[")
        emit(bulk.encode(array[start : start + rows].tolist())[1:-1])
    emit(b"]")


def _is_finite(array: Any) -> bool:
    return math.isfinite(array.min()) and math.isfinite(array.max())


def _write_list(items: Sequence[Any], emit: Emit, depth: int) -> None:
    if type(items) is list and set(map(type, items)) <= {int, float, bool, str}:
        try:
            emit(repr(items).encode())
            return
        except ValueError:  # an integer with too many digits
            pass
    _write_items(b"[", items, b"]", emit, depth)


def _write_items(
    opening: bytes, items: Iterable[Any], closing: bytes, emit: Emit, depth: int
) -> None:
    emit(opening)
    for place, item in enumerate(items):
        emit(b", " if place else b"")
        write_value(item, emit, depth + 1)
    emit(closing)


def _write_key(key: Any, emit: Emit, depth: int) -> None:
    """What is read back must be hashable too."""
    if isinstance(key, frozenset):
        emit(b"frozenset(")
        _write_set(key, emit, depth + 1)
        emit(b")")
    elif isinstance(key, (tuple, range)) and depth <= MAX_DEPTH:
        emit(b"(")
        for place, item in enumerate(key):
            emit(b", " if place else b"")
            _write_key(item, emit, depth + 1)
        emit(b",)" if len(key) == 1 else b")")
    else:
        write_value(key, emit, depth)


def _write_set(members: Iterable[Any], emit: Emit, depth: int) -> None:
    """In an order that no hash seed changes."""
    texts = []
    for member in members:
        parts: list[bytes] = []
        _write_key(member, parts.append, depth + 1)
        texts.append(b"".join(parts))
    texts.sort(key=lambda text: (len(text), text))
    emit(b"{%b}" % b", ".join(texts) if texts else b"set()")


def _description(value: Any) -> str:
    if isinstance(value, type):
        return f"the class {value.__name__}"
    if callable(value) and hasattr(value, "__name__"):
        return f"the function {value.__name__} itself, without calling it"
    name = type(value).__name__
    if isinstance(value, Iterable):
        return f"a {name} object; make a list of it with list(...)"
    return f"an object of the class {name}"
