"""Long lists of numbers are valid JSON, which is read and written far faster than Python."""

from __future__ import annotations

import functools
import json
from typing import Any

WORTH_AN_IMPORT = 100_000  # bytes


def decode(text: memoryview) -> Any:
    """Raises ValueError or RecursionError."""
    fast = len(text) > WORTH_AN_IMPORT and _msgspec()
    return fast.decode(text) if fast else json.loads(str(text, "utf-8"))


def encode(finite_numbers: list[Any]) -> bytes:
    fast = _msgspec()
    return bytes(fast.encode(finite_numbers)) if fast else repr(finite_numbers).encode()


@functools.cache
def _msgspec() -> Any:
    """None on PyPy and in an exported package."""
    try:
        import msgspec
    except ImportError:
        return None
    return msgspec.json
