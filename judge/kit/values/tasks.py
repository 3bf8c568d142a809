"""Fits a function problem's generators, validator and checker, which deal in values, to text."""

import math
from collections.abc import Callable
from typing import Any

from judge.kit.lines import InvalidInput
from judge.kit.reader import WrongAnswer
from judge.kit.tokens import Rules
from judge.kit.values.comparing import why_different
from judge.kit.values.reading import NotALiteral, read_value
from judge.kit.values.signature import Signature, converted, is_tuple, mentions_array
from judge.kit.values.writing import NotAValue, literal

Function = Callable[..., Any]
ANY_NUMBER = Rules(numeric=True, absolute=math.inf)


def as_input(made: Any, signature: Signature, generator: str) -> str:
    values = _as_arguments(made, signature)
    try:
        signature.check_count(len(values))
        return "".join(f"{literal(value)}\n" for value in values)
    except NotALiteral as error:
        raise TypeError(f"{error}. Return them from {generator} as a tuple") from None
    except NotAValue as error:
        raise TypeError(f"{generator} returns {error}") from None


def picture_of(picture: Function, signature: Signature, test_input: bytes, output: bytes) -> Any:
    """None if the result is not one that it can draw."""
    arguments = tuple(signature.arguments(test_input))
    try:
        return picture(arguments, converted(read_value(output), signature.returns))
    except Exception:
        return None


def why_invalid(validator: Function, signature: Signature, text: bytes) -> str | None:
    try:
        positional, by_name = signature.split(signature.arguments(text))
        return "validate returns False" if _is_no(validator(*positional, **by_name)) else None
    except (NotALiteral, InvalidInput) as error:
        return str(error)
    except AssertionError as error:
        return failed_assertion(error)


def why_unequal(signature: Signature, rules: Rules, output: bytes, answer: bytes) -> str | None:
    """Raises NotALiteral if the answer is none."""
    if output == answer and output:
        return None
    expected = read_value(answer)
    try:
        received = read_value(output)
    except NotALiteral:
        return _unreadable(output)
    return why_different(expected, received, rules, mentions_array(signature.returns))


def why_wrong(
    checker: Function,
    signature: Signature,
    tolerance: float | None,
    test_input: bytes,
    output: bytes,
    answer: bytes,
) -> str | None:
    arguments, expected = tuple(signature.arguments(test_input)), read_value(answer)
    try:
        received = read_value(output)
    except NotALiteral:
        return _unreadable(output)
    extra = [tolerance] if checker.__code__.co_argcount > 3 else []
    try:
        results = [converted(it, signature.returns) for it in (received, expected)]
        verdict = checker(arguments, *results, *extra)
    except WrongAnswer as error:
        return str(error) or "The problem's checker rejects this result."
    except AssertionError as error:
        return str(error).strip() or f"The result is wrong: {failed_assertion(error)}."
    except Exception:
        # A checker need not expect a result of another form than the answer's.
        if _form(expected) == _form(received):
            raise
        is_array = mentions_array(signature.returns)
        why = why_different(expected, received, ANY_NUMBER, is_array)
        return why or why_different(expected, received, Rules(), is_array)
    if _is_no(verdict):
        return "The problem's checker rejects this result."
    if verdict is not None and getattr(verdict, "dtype", type(verdict)) != bool:  # noqa: E721
        raise TypeError("check must return nothing, True or False; it rejects with assert")
    return None


def failed_assertion(error: AssertionError) -> str:
    import traceback

    return str(error) or f"it fails `{traceback.extract_tb(error.__traceback__)[-1].line}`"


def _as_arguments(made: Any, signature: Signature) -> list[Any]:
    names = [it.name for it in signature.parameters]
    if isinstance(made, dict) and made and made.keys() == set(names[: len(made)]):
        return [made[name] for name in names[: len(made)]]
    if len(names) == 1:
        takes_tuple = is_tuple(signature.parameters[0].annotation)
        is_wrapped = isinstance(made, tuple) and len(made) == 1 and not takes_tuple
        return list(made) if is_wrapped else [made]
    return list(made) if isinstance(made, tuple | list) else [made]


def _form(value: Any) -> Any:
    """Its lengths, keys and types, and which of its reals are finite."""
    if isinstance(value, list | tuple):
        return [_form(item) for item in value]
    if isinstance(value, dict):
        return {key: _form(item) for key, item in value.items()}
    return (float, math.isfinite(value)) if isinstance(value, float) else type(value)


def _is_no(verdict: Any) -> bool:
    """numpy has a False of its own."""
    return verdict is False or (getattr(verdict, "dtype", None) == bool and not verdict.all())  # noqa: E721


def _unreadable(output: bytes) -> str:
    return "The result cannot be read." if output else "The program ended before it returned."
