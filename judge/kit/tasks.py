"""What is asked of a problem's own functions, and what their answers mean."""

import functools
import marshal
import random
from collections.abc import Callable
from typing import Any

from judge.kit.dialogue import Dialogue
from judge.kit.lines import InvalidInput, Lines
from judge.kit.reader import Reader, WrongAnswer
from judge.kit.values import tasks as on_values
from judge.kit.values.signature import Signature

Function = Callable[..., Any]


class MalformedTest(Exception):
    """A checker could not read the test's own input or answer."""


def pixels(
    picture: Function, test_input: bytes, output: bytes, signature: str = ""
) -> list[list[list[float]]] | None:
    """None if the output is malformed."""
    if signature:
        rows = on_values.picture_of(picture, Signature(signature), test_input, output)
        return None if rows is None else _checked_pixels(rows)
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
    generator: Function, name: str, args: dict[str, Any], typed: dict[str, str], signature: str = ""
) -> Callable[[random.Random], str]:
    if not isinstance(args, dict):
        raise TypeError(f"{name} is a function, so its args must be named, as in {{size: 5}}")
    annotations = getattr(generator, "__annotations__", {})
    args |= {key: text for key, text in typed.items() if annotations.get(key) in (str, "str")}
    frozen = marshal.dumps(args)  # each call gets its own copy, which it may change
    parsed = Signature(signature) if signature else None

    def call(rng: random.Random) -> str:
        text = generator(rng, **marshal.loads(frozen))
        if parsed:
            return on_values.as_input(text, parsed, name)
        if not isinstance(text, str):
            raise TypeError(f"{name} must return the input as a str, not {type(text).__name__}")
        return text if text.endswith("\n") or not text else text + "\n"

    return call


def why_wrong(
    checker: Function,
    tolerance: float | None,
    test_input: bytes,
    output: bytes,
    answer: bytes,
    signature: str = "",
) -> str | None:
    if signature:
        return on_values.why_wrong(
            checker, Signature(signature), tolerance, test_input, output, answer
        )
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


def why_invalid(validator: Function, text: str, signature: str = "", group: str = "") -> str | None:
    parsed = Signature(signature) if signature else None
    given = [it.name for it in parsed.parameters] if parsed else ["lines"]
    if parameter := _group_parameter(validator, given):
        validator = functools.partial(validator, **{parameter: group})
    if parsed:
        reason = on_values.why_invalid(validator, parsed, text.encode(errors="surrogateescape"))
    else:
        reason = _why_lines_are_invalid(validator, text)
    return f"{reason} (in group {group})" if reason and parameter and group else reason


def _group_parameter(validator: Function, given: list[str]) -> str | None:
    """After those that get the input: one called `group`, or else the first with no default."""
    if not (code := getattr(validator, "__code__", None)):
        return None
    names: tuple[str, ...] = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    if "group" in names[1:] and "group" not in given:
        return "group"
    required = code.co_argcount - len(validator.__defaults__ or ())
    return names[len(given)] if required > len(given) else None


def _why_lines_are_invalid(validator: Function, text: str) -> str | None:
    lines = Lines(text)
    try:
        if validator(lines) is False:
            return "validate returns False"
        lines.end()
    except InvalidInput as error:
        return str(error)
    except AssertionError as error:
        return on_values.failed_assertion(error)
    return None
