"""What counts as a number, when two tokens match, and why a token may be wrong."""

import math
import re
from typing import NamedTuple

EPSILON = 2.0**-52
SHOWN_CHARACTERS = 40


class Rules(NamedTuple):
    numeric: bool = False
    absolute: float = 0.0
    relative: float = 0.0
    ignore_case: bool = False
    plain_doubles: bool = False  # as in ICPC: integers get the tolerance too, and bounds no slack
    same_spaces: bool = False
    same_layout: bool = False  # as same_spaces, but trailing whitespace is free


def tokens_match(expected: bytes, received: bytes, rules: Rules) -> bool:
    if expected == received:
        return True
    if rules.numeric:
        if not rules.plain_doubles and is_integer(expected) and is_integer(received):
            return _canonical(expected) == _canonical(received)
        if (target := parse_real(expected)) is not None:
            if (value := parse_real(received)) is None:
                return False
            if rules.plain_doubles:
                return abs(value - target) <= max(rules.absolute, rules.relative * abs(target))
            return is_within(value, target, rules.absolute, rules.relative)
    return rules.ignore_case and expected.lower() == received.lower()


def _canonical(integer: bytes) -> tuple[bool, bytes]:
    digits = integer.lstrip(b"+-").lstrip(b"0")
    return bool(digits) and integer.startswith(b"-"), digits


def is_integer(token: bytes) -> bool:
    return (token[1:] if token.startswith((b"+", b"-")) else token).isdigit()


def parse_real(token: bytes) -> float | None:
    """The value of a finite decimal number. From bytes, `float` takes no foreign digits."""
    try:
        value = float(token)
    except ValueError:
        return None
    return value if math.isfinite(value) and b"_" not in token else None


def is_within(value: float, expected: float, absolute: float, relative: float) -> bool:
    """The bound itself passes, though rounding to binary may have moved it slightly."""
    bound = max(absolute, relative * abs(expected))
    return abs(value - expected) <= bound + 4 * EPSILON * (bound + abs(expected))


def is_close(value: float, expected: float, tolerance: float) -> bool:
    """Whether the absolute or the relative error is within `tolerance`."""
    return is_within(value, expected, tolerance, tolerance)


def quoted(token: bytes) -> str:
    text = token[: 4 * SHOWN_CHARACTERS].decode(errors="backslashreplace")
    return f"'{text[:SHOWN_CHARACTERS]}{'...' if len(text) > SHOWN_CHARACTERS else ''}'"


def likely_cause(token: bytes, line: bytes) -> str:
    """A sentence on a common slip that explains the token, with a leading space; or nothing."""
    token, line = token[:1000], line[:1000]
    if re.match(rb"[\[(]*(np\.\w+|numpy\.\w+|array|matrix|tensor|Decimal|Fraction)\(", token):
        return " That is an object's repr: print the plain number, as in print(float(x))."
    if re.match(rb"[\[(]+[-+.\d']|\[+$|[-+.\deE]+[\])]+,?$", token):
        return " Those are array brackets: print only the values, as in print(*row)."
    if re.fullmatch(rb"[-+]?\d+(,\d+)+(\.\d+)?", token):
        return " Write numbers with a decimal point and no commas, and separate them with spaces."
    if re.fullmatch(rb"[-+.\deE]+,", token):
        return " Separate values with spaces, not commas."
    if re.fullmatch(rb"(?i)[-+]?(nan|inf|infinity)", token):
        return " That is not a finite number: look for a division by zero or an overflow."
    if token == b"...":
        return " numpy shortens long arrays when it prints them: print the values in a loop."
    if token[:1].isalpha() and re.match(rb"(?i)\s*((enter|input|please)\b|[a-z].*[:?>=])", line):
        return " That looks like an input prompt or a label: print only the answer."
    if token.startswith(b"\xef\xbb\xbf"):
        return " It starts with a byte-order mark: print plain UTF-8."
    if "\ufffd" in token.decode(errors="replace")[:SHOWN_CHARACTERS]:
        return " Those bytes are not UTF-8 text."
    return ""
