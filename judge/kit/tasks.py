"""What is asked of a problem's own functions, and what their answers mean."""

import marshal
import random
from collections.abc import Callable
from typing import Any

from judge.kit.dialogue import Dialogue
from judge.kit.lines import InvalidInput, Lines
from judge.kit.reader import Reader, WrongAnswer

Function = Callable[..., Any]


class MalformedTest(Exception):
    """A checker could not read the test's own input or answer."""


def pixels(picture: Function, test_input: bytes, output: bytes) -> list[list[list[float]]] | None:
    """None if the output is malformed."""
    try:
        return _checked_pixels(picture(Reader(test_input, MalformedTest), Reader(output)))
    except WrongAnswer:
        return None


def _checked_pixels(rows: Any) -> list[list[list[float]]]:
    pixels = [
        [list(map(float, it if hasattr(it, "__len__") else [it])) for it in row] for row in rows
    ]
    depths = {len(pixel) for row in pixels for pixel in row}
    if len(set(map(len, pixels))) != 1 or depths not in ({1}, {3}):
        raise ValueError("picture must return equal rows of numbers, or of (red, green, blue)")
    return pixels


def bound_generator(
    generator: Function, name: str, args: dict[str, Any], typed: dict[str, str]
) -> Callable[[random.Random], str]:
    if not isinstance(args, dict):
        raise TypeError(f"{name} is a function, so its args must be named, as in {{size: 5}}")
    annotations = getattr(generator, "__annotations__", {})
    args |= {key: text for key, text in typed.items() if annotations.get(key) in (str, "str")}
    frozen = marshal.dumps(args)  # each call gets its own copy, which it may change

    def call(rng: random.Random) -> str:
        text = generator(rng, **marshal.loads(frozen))
        if not isinstance(text, str):
            raise TypeError(f"{name} must return the input as a str, not {type(text).__name__}")
        return text if text.endswith("\n") or not text else text + "\n"

    return call


def why_wrong(
    checker: Function, tolerance: float | None, test_input: bytes, output: bytes, answer: bytes
) -> str | None:
    readers = Reader(test_input, MalformedTest), Reader(output), Reader(answer, MalformedTest)
    wants_tolerance = checker.__code__.co_argcount > 3
    try:
        result = checker(*readers, *([tolerance] if wants_tolerance else []))
        if result is False:
            raise WrongAnswer
        if result is not None and result is not True:
            raise TypeError("check must return nothing; it rejects with output.reject(why)")
        readers[1].end()
    except WrongAnswer as error:
        return str(error) or "The problem's checker rejects this output."
    return None


def why_rejected(interactor: Function, test_input: bytes, program: Dialogue) -> str | None:
    try:
        interactor(Reader(test_input, MalformedTest), program)
        program.end()
    except WrongAnswer as error:
        return str(error) or "The interactor rejects this."
    return None


def why_invalid(validator: Callable[[Lines], object], text: str) -> str | None:
    lines = Lines(text)
    try:
        if validator(lines) is False:
            return "validate returns False"
        lines.end()
    except InvalidInput as error:
        return str(error)
    except AssertionError as error:
        import traceback

        return str(error) or f"it fails `{traceback.extract_tb(error.__traceback__)[-1].line}`"
    return None
