"""Clears most pairs of reals in bulk. What it cannot clear, the plain rule decides."""

import itertools
import math
from operator import sub

import msgspec

from judge.kit.tokens import Rules, parse_real

LARGEST_EXACT_INTEGER = 2.0**53
RUN = 128
ATTEMPTS = 2  # the second allows for CRLF, or a space at the end of each line
FOREIGN = ord("x")
# Whitespace becomes commas, and whatever no number holds becomes something that JSON refuses.
TO_JSON = bytes(
    ord(",") if bytes([byte]).isspace() else byte if byte in b"0123456789+-.eE" else FOREIGN
    for byte in range(256)
)
decode_reals = msgspec.json.Decoder(list[float]).decode


def values_of(block: bytes) -> list[float]:
    """A value for each token: not finite if the token is no finite number."""
    items = block.translate(TO_JSON).strip(b",")
    for _ in range(ATTEMPTS):
        try:  # nearly all numbers are valid JSON, which is read without splitting it first
            return decode_reals(b"[%b]" % items)
        except msgspec.MsgspecError:
            items = items.replace(b",,", b",")  # even looking for runs of spaces is slow
    tokens = items.replace(b",", b" ").split()
    try:  # words are told by sight, as an exception for each would be slow
        return [math.nan if FOREIGN in token else float(token) for token in tokens]
    except ValueError:
        return [math.nan if value is None else value for value in map(parse_real, tokens)]


def doubtful_places(targets: list[float], values: list[float], rules: Rules) -> list[int]:
    """Every comparison is written so that NaN fails it."""
    # Tokens written as integers must be equal, so no pair is cleared that two integers could give.
    bound = min(rules.absolute, 0.5)
    are_exact = math.hypot(*targets) < LARGEST_EXACT_INTEGER
    # No pair is further apart than the two runs that hold it, taken as points.
    runs = (slice(start, start + RUN) for start in range(0, len(targets), RUN))
    if are_exact and all(math.dist(targets[run], values[run]) <= bound for run in runs):
        return []
    return [
        place
        for place, target, error in zip(itertools.count(), targets, map(sub, values, targets))
        if not (are_exact and -bound <= error <= bound)
        if not abs(error) <= max(rules.absolute, rules.relative * abs(target)) < math.inf
        or (target.is_integer() and (abs(error) >= 1 or abs(target) >= LARGEST_EXACT_INTEGER))
    ]
