"""Expected and received output as images, for problems that have a picture.py."""

import io
from typing import Any, NamedTuple

import numpy
import png

from judge.engine.jury import Jury
from judge.errors import ProblemError
from judge.site.prose import data_url

Pixels = numpy.ndarray[Any, numpy.dtype[numpy.float64]]


class Picture(NamedTuple):
    caption: str
    url: str


def pictures_of(jury: Jury, test_input: str, expected: str, output: str) -> list[Picture]:
    """An output that cannot be drawn is left out; the verdict's message says what is wrong."""
    try:
        drawn = jury.draw(test_input, [expected, output]) if jury.problem.picture else []
    except ProblemError:
        return []  # `judge verify` reports it
    if not drawn or drawn[0] is None:
        return []
    right = numpy.array(drawn[0])
    pictures = [_picture("Expected", right)]
    if drawn[1] is not None:
        pictures.append(_picture("Your output", received := numpy.array(drawn[1])))
        if received.shape == right.shape:
            error = numpy.abs(received - right).max(axis=2, keepdims=True)
            largest = float(error.max())
            if largest <= (jury.problem.definition.checker.tolerance or 0):
                pictures.append(_picture("Difference: none", 0 * error))
            else:
                caption = f"Difference: white is {largest:.3g}"
                pictures.append(_picture(caption, 255 * error / largest))
    return pictures


def _picture(caption: str, pixels: Pixels) -> Picture:
    height, _, channels = pixels.shape
    rows = pixels.clip(0, 255).round().astype(numpy.uint8).reshape(height, -1)
    png.from_array(rows, "L" if channels == 1 else "RGB").write(file := io.BytesIO())
    return Picture(caption, data_url("image/png", file.getvalue()))
