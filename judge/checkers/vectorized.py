"""Clears most pairs of reals at once. What it cannot clear, the plain rule decides."""

import struct
from typing import Any

import msgspec
import numpy

Values = numpy.ndarray[Any, numpy.dtype[numpy.float64]]

LARGEST_EXACT_INTEGER = 2.0**53
ATTEMPTS = 2  # the second allows for CRLF, or a space at the end of each line
# Whitespace becomes commas, and whatever no number holds becomes something that JSON refuses.
TO_JSON = bytes(
    ord(",") if bytes([byte]).isspace() else byte if byte in b"0123456789+-.eE" else ord("x")
    for byte in range(256)
)
decode_reals = msgspec.json.Decoder(list[float]).decode


def values_of(block: bytes) -> Values:
    """A value for each token: not finite if the token is no finite number."""
    items = block.translate(TO_JSON).strip(b",")
    for _ in range(ATTEMPTS):
        try:  # nearly all numbers are valid JSON, which is read without splitting it first
            reals = decode_reals(b"[%b]" % items)
        except msgspec.MsgspecError:
            items = items.replace(b",,", b",")  # even looking for runs of spaces is slow
        else:
            return numpy.frombuffer(struct.pack(f"{len(reals)}d", *reals))
    import fastnumbers

    return fastnumbers.try_array(block.split(), dtype=numpy.float64, on_fail=numpy.nan)


def doubtful_places(targets: Values, values: Values, absolute: float, relative: float) -> list[int]:
    with numpy.errstate(all="ignore"):
        size = numpy.abs(targets)
        error = numpy.abs(values - targets)
        is_close = (error <= numpy.maximum(absolute, relative * size)) & (error < numpy.inf)
        # Tokens written as integers must be equal, which only their text can show.
        may_be_integers = (targets == numpy.rint(targets)) & (values == numpy.rint(values))
        may_differ = (error != 0) | (size >= LARGEST_EXACT_INTEGER)
    places: list[int] = numpy.flatnonzero(~is_close | (may_be_integers & may_differ)).tolist()
    return places
