"""Clears most pairs of reals at once. What it cannot clear, the plain rule decides."""

import fastnumbers
import numpy

LARGEST_EXACT_INTEGER = 2.0**53


def doubtful_places(
    expected: list[bytes], received: list[bytes], absolute: float, relative: float
) -> list[int]:
    targets, values = (
        fastnumbers.try_array(tokens, dtype=numpy.float64, on_fail=numpy.nan)
        for tokens in (expected, received)
    )
    with numpy.errstate(all="ignore"):
        size = numpy.abs(targets)
        error = numpy.abs(values - targets)
        is_close = (error <= numpy.maximum(absolute, relative * size)) & (error < numpy.inf)
        # Tokens written as integers must be equal, which only their text can show.
        may_be_integers = (targets == numpy.rint(targets)) & (values == numpy.rint(values))
        may_differ = (error != 0) | (size >= LARGEST_EXACT_INTEGER)
    places: list[int] = numpy.flatnonzero(~is_close | (may_be_integers & may_differ)).tolist()
    return places
