"""Lays several wrong outputs beside the right ones, and names what they have in common."""

import math
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from judge.core.report import Cause
from judge.explain.reading.scene import FailedRun, Scene, Slip
from judge.kit.tokens import Rules, is_close, is_integer, parse_real, tokens_match

LEAST_VALUES = 3  # different ones, before a relation among them is more than chance
MODULI = (1_000_000_007, 998_244_353, 1_000_000_009)
LONGEST_INTEGER = 4000  # digits; Python refuses to read many more
NAMED_FACTORS = (
    (-1, "has the wrong sign. Look for a subtraction that is the wrong way round"),
    (1 / math.log(2), "fits logarithms to base 2. Take the natural logarithm"),
    (1 / math.log(10), "fits logarithms to base 10. Take the natural logarithm"),
    (math.log(2), "fits natural logarithms. Take the logarithm to base 2"),
    (180 / math.pi, "is in degrees. Give radians"),
    (math.pi / 180, "is in radians. Give degrees"),
)


class Mismatch(NamedTuple):
    expected: bytes
    got: bytes
    failed: FailedRun


def slips(scene: Scene) -> Iterator[Slip]:
    """At most one: the first reading that fits."""
    if not scene.wrong_answers:
        return
    for read in _wrapped, _unreduced, _imprecise, _first_case, _rearranged, _misshapen, _related:
        if cause := read(scene):
            yield Slip(cause)
            return


def mismatches(scene: Scene) -> list[Mismatch]:
    """Value for value, in those outputs that have as many as they should."""
    found, rules = [], scene.rules
    for failed in scene.wrong_answers:
        expected, got = failed.run.expected.encode().split(), failed.run.output.encode().split()
        if len(expected) == len(got):
            pairs = zip(expected, got, strict=True)
            found += [Mismatch(*pair, failed) for pair in pairs if not tokens_match(*pair, rules)]
    return found


def integer_mismatches(scene: Scene) -> list[tuple[int, int]]:
    """Expected and got. Empty unless all that differs are integers."""
    pairs = [(it.expected, it.got) for it in mismatches(scene)]
    if all(is_integer(token) and len(token) < LONGEST_INTEGER for pair in pairs for token in pair):
        return [(int(expected), int(got)) for expected, got in pairs if int(expected) != int(got)]
    return []


def real_mismatches(scene: Scene) -> list[tuple[float, float, FailedRun]]:
    """Expected and got. Empty unless all that differs are numbers."""
    found = []
    for it in mismatches(scene):
        expected, got = parse_real(it.expected), parse_real(it.got)
        if expected is None or got is None:
            return []
        found.append((expected, got, it.failed))
    return found


def _wrapped(scene: Scene) -> Cause | None:
    pairs = integer_mismatches(scene)
    for bits, remedy in (64, "big integers, or reduce as you go"), (32, "64-bit integers"):
        if pairs and all(abs(got) < 2**bits and (got - it) % 2**bits == 0 for it, got in pairs):
            message = f"The answer overflows, and wraps around at {bits} bits. Use {remedy}."
            return Cause("overflow", None, message)
    return None


def _unreduced(scene: Scene) -> Cause | None:
    pairs = integer_mismatches(scene)
    for modulus in MODULI:
        if not pairs or any(got % modulus != expected for expected, got in pairs):
            continue
        if all(got < 0 for _, got in pairs):
            message = "A remainder is negative after a subtraction. Add the modulus before the `%`."
        else:
            message = f"The answer is right but not reduced. Take it modulo {modulus:,}."
        return Cause("modulus", None, message)
    return None


def _imprecise(scene: Scene) -> Cause | None:
    pairs = integer_mismatches(scene)
    if pairs and all(abs(got - it) * 10**14 < abs(it) for it, got in pairs):
        return Cause(
            "precision",
            None,
            "Only the first 15 or so digits are right, so the value passed through a floating-point "
            "number. Keep it an integer from reading to printing.",
        )
    return None


def _first_case(scene: Scene) -> Cause | None:
    several = [it for it in scene.wrong_answers if len(_rows(it.run.expected)) > 1]
    # Cases are counted by the input's first value, and each has a line of the answer.
    if len(several) < 2 or any(
        it.run.input.split()[:1] != [str(len(_rows(it.run.expected)))] for it in several
    ):
        return None

    def always(made: Callable[[Rows], Rows]) -> bool:
        return _always(several, made, scene.rules)

    if always(lambda rows: rows[:1]):
        message = "Only the first case is answered. Read and answer the cases in a loop."
    elif always(lambda rows: rows[-1:]):
        message = "Only the last case is answered. Print inside the loop over the cases."
    elif always(lambda rows: [rows[0] for _ in rows]):
        message = "Every case gets the first one's answer. Read the next case inside the loop."
    else:
        return None
    return Cause("cases", None, message)


def _rearranged(scene: Scene) -> Cause | None:
    failures, rules = scene.wrong_answers, scene.rules
    if scene.problem.checkers or sum(len(it.run.expected.split()) for it in failures) < 6:
        return None
    arrangements: list[tuple[Callable[[Rows], Rows], str]] = [
        (lambda rows: rows[::-1], "The lines are right, but in reverse order. Reverse them."),
        (
            lambda rows: [row[::-1] for row in rows],
            "The values are right, but each line is backwards. Reverse it.",
        ),
        (_transposed, "The values are right, but rows and columns are swapped. Transpose them."),
    ]
    if all(it.run.input.split() == it.run.output.split() for it in failures):
        return None  # an input that is only echoed was not arranged at all
    if any(_always([it], lambda rows: rows, rules) for it in failures):
        return None  # its values are in the right order, and only their nesting or spacing is wrong
    for arrange, message in arrangements:
        if len(failures) > 1 and _always(failures, arrange, rules):
            return Cause("order", None, message)
    if len(failures) >= LEAST_VALUES and all(
        len(_rows(it.run.output)) > 1
        and sorted(_rows(it.run.output)) == sorted(_rows(it.run.expected))
        for it in failures
    ):
        return Cause("order", None, "Every line is right, but they are printed in another order.")
    return None


def _misshapen(scene: Scene) -> Cause | None:
    """The input starts with a table's sides, and the output has one where the other belongs."""
    swapped = 0
    for failed in scene.wrong_answers:
        sides = failed.run.input.split()[:2]
        expected, got = _rows(failed.run.expected), _rows(failed.run.output)
        if len(set(sides)) == 2 and expected and got:
            if {str(len(expected[-1])), str(len(got[-1]))} != set(sides):
                return None
            swapped += 1
    if swapped < 2:
        return None
    return Cause(
        "shape",
        None,
        "The result has a value for each row where it needs one for each column, or the other way "
        "round. Work along the other axis.",
    )


def _related(scene: Scene) -> Cause | None:
    triples = real_mismatches(scene)
    inputs = {failed.run.input for _, _, failed in triples}
    if len({abs(it) for it, _, _ in triples if it}) < LEAST_VALUES or len(inputs) < 2:
        return None
    if sum(bool(re.search("[1-9]", answer)) for answer in scene.passed) > len(inputs) // 3:
        return None  # a fault in a formula would spoil those too

    def always(predicted: Callable[[float, FailedRun], float]) -> bool:
        return all(is_close(got, predicted(it, failed), 1e-5) for it, got, failed in triples)

    expected, got, _ = max(triples, key=lambda triple: abs(triple[0]))
    has_fractions = any(not it.is_integer() for it, _, _ in triples)
    if has_fractions and all(is_close(got, it, 1e-3) for it, got, _ in triples):
        return None  # so near that every relation fits
    factor, offset = got / expected, got - expected
    is_secret = all(failed.is_secret for _, _, failed in triples)
    if all(abs(got - it - offset) < 1e-6 for it, got, _ in triples) and offset:
        amount = "the same amount" if is_secret else f"{abs(offset):.6g}"
        message = (
            f"Every wrong value is too {'large' if offset > 0 else 'small'} by {amount}. Correct the "
            "value that it starts from, or the one term too many or too few."
        )
        return Cause("offset", None, message)
    if factor and always(lambda it, _: it * factor):
        names = (name for known, name in NAMED_FACTORS if is_close(factor, known, 1e-5))
        times = "the same multiple of" if is_secret else f"{factor:.6g} times"
        what = next(names, f"is {times} the right one. Correct that constant factor")
        return Cause("factor", None, f"Every wrong value {what}.")
    relations: list[tuple[Callable[[float, FailedRun], float], str]] = [
        (lambda it, _: it * it, "is the square of the right one. Take its square root"),
        (lambda it, _: math.sqrt(abs(it)), "is the square root of the right one. Take no root"),
        (lambda it, run: it * _bessel(run), "fits a division by n - 1. Divide by n"),
        (lambda it, run: it * _bessel(run) ** 0.5, "fits a variance over n - 1. Divide by n"),
        (lambda it, run: it / _bessel(run), "fits a division by n. Divide by n - 1"),
        (lambda it, run: it / _bessel(run) ** 0.5, "fits a variance over n. Divide by n - 1"),
    ]
    if integer_mismatches(scene):
        relations = relations[:2]
    for predicted, what in relations:
        if always(predicted):
            return Cause("factor", None, f"Every wrong value {what}.")
    return None


def _bessel(failed: FailedRun) -> float:
    """n / (n - 1), for the n with which the input starts."""
    count = re.match(r"\s*(\d{1,9})\s", failed.run.input)
    return int(count[1]) / (int(count[1]) - 1) if count and int(count[1]) > 1 else math.nan


Rows = list[list[bytes]]


def _rows(text: str) -> Rows:
    return [line.split() for line in text.encode().splitlines() if line.strip()]


def _transposed(rows: Rows) -> Rows:
    return [list(column) for column in zip(*rows, strict=False)]


def _always(failures: list[FailedRun], made: Callable[[Rows], Rows], rules: Rules) -> bool:
    """Whether each output is what `made` makes of the right one."""
    for failed in failures:
        predicted, got = made(_rows(failed.run.expected)), _rows(failed.run.output)
        if list(map(len, predicted)) != list(map(len, got)):
            return False
        for wanted, row in zip(predicted, got, strict=True):
            if not all(tokens_match(*pair, rules) for pair in zip(wanted, row, strict=True)):
                return False
    return True
