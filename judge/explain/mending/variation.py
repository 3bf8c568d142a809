"""New inputs made from a problem's tests, for problems that have no generator.

Only numbers change, and only within the ranges that the tests show. They may still be invalid.
"""

import random
import re
from collections.abc import Sequence

NUMBER = re.compile(r"(?<![\w.])-?\d{1,18}(?:\.\d{1,9})?(?![\w.])")
FEW = 4  # an input with no more numbers than this takes its range from all the tests


def varied(inputs: Sequence[str], count: int, seed: str) -> list[str]:
    rng = random.Random(seed)
    inputs = [text for text in inputs if NUMBER.search(text)]
    numbers = [NUMBER.findall(text) for text in inputs]
    sizes = _leading_sizes(inputs, numbers)
    found = []
    for turn in range(count if inputs else 0):
        text, own = inputs[turn % len(inputs)], numbers[turn % len(inputs)]
        new = own[:sizes]
        for place in range(sizes, len(own)):
            is_few = all(len(it) == len(own) <= FEW for it in numbers)
            peers = [it[place] for it in numbers] if is_few else own[sizes:]
            new.append(_among(rng, own[place], peers))
        found.append(_with_numbers(text, new))
    return [text for text in dict.fromkeys(found) if text not in inputs]


def _leading_sizes(inputs: Sequence[str], numbers: Sequence[list[str]]) -> int:
    """How many numbers at the start may say how much follows."""
    if all(it[0] == str(len(it) - 1) for it in numbers):
        return 1
    if len({len(it) for it in numbers}) == 1 and all(len(it) <= FEW for it in numbers):
        return 0
    heads = [NUMBER.findall(text.strip().partition("\n")[0]) for text in inputs]
    is_bare = all(re.match(r"[\d \t]+\n\s*\S", text) for text in inputs)
    return max(map(len, heads)) if is_bare else 0


def _among(rng: random.Random, old: str, peers: Sequence[str]) -> str:
    """A number between two of its peers, written as `old` is."""
    if rng.random() < 0.3:
        return old
    decimals = len(old.partition(".")[2])
    if decimals:
        low, high = sorted(float(it) for it in rng.choices(peers, k=2))
        return f"{rng.uniform(low, high):.{decimals}f}"
    whole = [int(it) for it in peers if "." not in it] or [int(old)]
    return str(rng.randint(*sorted(rng.choices(whole, k=2))))


def _with_numbers(text: str, numbers: list[str]) -> str:
    """A line that was in order stays so."""
    lines = []
    for line in text.splitlines(keepends=True):
        old = NUMBER.findall(line)
        new, numbers = numbers[: len(old)], numbers[len(old) :]
        if len(old) > 1 and old == sorted(old, key=float):
            new.sort(key=float)
        gaps = NUMBER.split(line)
        lines += [gap + number for gap, number in zip(gaps, [*new, ""], strict=True)]
    return "".join(lines)
