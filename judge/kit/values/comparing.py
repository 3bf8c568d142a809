"""Whether a returned value is the expected one, and if not, where they first differ."""

import cmath
import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from judge.kit.layout import first_misplaced, without_trailing_space
from judge.kit.tokens import Rules, is_within
from judge.kit.values.showing import NUMBERS, SEQUENCES, brief, kind_of, shape_of

SETS = (set, frozenset)
MOST_PAIRED = 1000  # members of a set that match only within the tolerance
RUN = 256  # reals that are cleared at once


class Mismatch(NamedTuple):
    path: tuple[Any, ...]  # the indices and keys that lead to it
    expected: Any
    received: Any


def why_different(expected: Any, received: Any, rules: Rules, is_array: bool = False) -> str | None:
    """`is_array` makes it speak of shapes even where there is one dimension."""
    if not (found := first_mismatch(expected, received, rules)):
        return None
    # A wrong shape shows at its first row, but is best told of the whole array.
    for depth in range(len(found.path) + 1) if _differs_in_length(found) else ():
        path = found.path[:depth]
        wanted, got = shape_of(_part(expected, path)), shape_of(_part(received, path))
        if wanted is None or got is None or wanted == got:
            continue
        if is_array or max(len(wanted), len(got)) > 1:
            has = f"has shape {got}" if got else f"is the number {brief(_part(received, path))}"
            shape = f"{wanted}" if got else f"shape {wanted}"
            return f"{_subject(path)} {has}, expected {shape if wanted else 'a single number'}."
    return _in_words(found, rules)


def first_mismatch(expected: Any, received: Any, rules: Rules) -> Mismatch | None:
    if isinstance(expected, SEQUENCES) and isinstance(received, SEQUENCES):
        if len(expected) != len(received):
            return Mismatch((), expected, received)
        places: Any = _doubtful_places(expected, received, rules)
    elif isinstance(expected, dict) and isinstance(received, dict):
        if _absent(expected, received) or len(expected) != len(received):
            return Mismatch((), expected, received)
        places = expected
    else:
        return None if _matches(expected, received, rules) else Mismatch((), expected, received)
    for place in places:
        if found := first_mismatch(expected[place], received[place], rules):
            return found._replace(path=(place, *found.path))
    return None


def _doubtful_places(expected: Sequence[Any], received: Sequence[Any], rules: Rules) -> list[int]:
    """Clears most of a flat list in bulk. NaN fails every comparison here."""
    kinds = {*map(type, expected), *map(type, received)}
    if (kinds <= {int, float, str} or kinds == {bool}) and expected == received:
        return []
    if kinds != {float}:
        return list(range(len(expected)))
    places: list[int] = []
    for start in range(0, len(expected), RUN):
        targets = expected[start : start + RUN]
        # No pair is further apart than the two runs, taken as points.
        distance = math.dist(targets, received[start : start + RUN])
        if not (distance <= rules.absolute or distance < rules.relative * min(map(abs, targets))):
            places += range(start, start + len(targets))
    return places


def _matches(expected: Any, received: Any, rules: Rules) -> bool:
    if isinstance(expected, SETS) and isinstance(received, SETS):
        return len(expected) == len(received) and not any(_unpaired(expected, received, rules))
    if kind_of(expected) != kind_of(received):
        return False
    if expected == received:
        return True
    if isinstance(expected, str):
        return _plain(expected, rules) == _plain(received, rules)
    are_integers = isinstance(expected, int) and isinstance(received, int)
    if are_integers or not isinstance(expected, NUMBERS):
        return False
    try:
        if not (cmath.isfinite(expected) and cmath.isfinite(received)):
            return cmath.isnan(expected) and cmath.isnan(received)
        return rules.numeric and is_within(received, expected, rules.absolute, rules.relative)  # type: ignore[arg-type]
    except OverflowError:  # an integer beyond all reals
        return False


def _plain(text: str, rules: Rules) -> str:
    """Without what the rules leave free."""
    text = without_trailing_space(text) if rules.same_layout else text
    return text.lower() if rules.ignore_case else text


def _unpaired(expected: Any, received: Any, rules: Rules) -> tuple[list[Any], list[Any]]:
    """The members that are missing, and those that are extra."""
    missing = sorted(_absent(expected, received), key=brief)
    extra = sorted(_absent(received, expected), key=brief)
    for member in list(missing) if max(len(missing), len(extra)) <= MOST_PAIRED else ():
        for other in extra:
            if not first_mismatch(member, other, rules):
                missing.remove(member)
                extra.remove(other)
                break
    return missing, extra


def _absent(keys: Iterable[Any], others: Iterable[Any]) -> list[Any]:
    present = set(map(_told_apart, others))
    return [key for key in keys if _told_apart(key) not in present]


def _told_apart(key: Any) -> Any:
    """To a set, True is 1."""
    if isinstance(key, tuple):
        return tuple(map(_told_apart, key))
    return (bool, key) if isinstance(key, bool) else key


def _differs_in_length(found: Mismatch) -> bool:
    return isinstance(found.expected, SEQUENCES) or isinstance(found.received, SEQUENCES)


def _part(value: Any, path: tuple[Any, ...]) -> Any:
    for place in path:
        value = value[place]
    return value


def _subject(path: tuple[Any, ...]) -> str:
    return "result" + "".join(f"[{brief(it)}]" for it in path) if path else "The result"


def _in_words(found: Mismatch, rules: Rules) -> str:
    path, expected, received = found
    subject = _subject(path)
    if isinstance(expected, SEQUENCES) and isinstance(received, SEQUENCES):
        lengths = f"{subject} has length {len(received)}, expected {len(expected)}."
        shared = min(len(expected), len(received))
        if inner := first_mismatch(expected[:shared], received[:shared], rules):
            return f"{lengths} {_in_words(inner._replace(path=(*path, *inner.path)), rules)}"
        return lengths
    if isinstance(expected, dict) and isinstance(received, dict):
        missing, extra = _absent(expected, received), _absent(received, expected)
        return _membership(subject, "the key ", missing, extra)
    if isinstance(expected, SETS) and isinstance(received, SETS):
        return _membership(subject, "", *_unpaired(expected, received, rules))
    start = f"{subject} is" if path else "The function returned"
    return f"{start} {brief(received)}, expected {brief(expected)}.{_remark(found, rules)}"


def _membership(subject: str, label: str, missing: list[Any], extra: list[Any]) -> str:
    faults = [f"lacks {label}{brief(it)}" for it in missing[:1]]
    faults += [f"should not have {label}{brief(it)}" for it in extra[:1]]
    return f"{subject} {', and '.join(faults)}."


def _remark(found: Mismatch, rules: Rules) -> str:
    path, expected, received = found
    if received is None:
        return "" if path else " A function gives its result with `return`; printing is not enough."
    if expected is None:
        return ""
    if kind_of(expected) != kind_of(received):
        return f" That is {kind_of(received)}, not {kind_of(expected)}."
    if isinstance(expected, str) and rules.same_layout:
        lines = (it.encode(errors="replace").split(b"\n") for it in (expected, received))
        if misplaced := first_misplaced(*lines):
            return f" {misplaced.message}"
    if isinstance(expected, str | bytes):
        pairs = enumerate(zip(expected, received, strict=False))
        place = next((it for it, (a, b) in pairs if a != b), min(len(expected), len(received)))
        return f" They differ from index {place} on." if place > 20 else ""
    if not rules.numeric or {type(expected), type(received)} <= {int, bool}:
        return ""
    try:
        error = abs(received - expected)
    except OverflowError:
        return ""
    allowed = max(rules.absolute, rules.relative)
    remark = f" The error is {error:.2g}; {allowed:g} is allowed.".replace("e-0", "e-")
    return remark if math.isfinite(error) else ""
