"""Proposes random inputs, and smaller relatives of a failing one.

An input is remembered as the numbers that its generator drew. Changing those numbers and running
the generator again gives an input of the same shape, so shrinking needs to know no format. This
runs beside the generator, confined, and makes a whole batch in one process.
"""

import time
import zlib
from collections.abc import Callable, Sequence
from random import Random

from judge.kit.passes import simplified

REAL_STEPS = 1 << 53
BATCH_SECONDS = 0.05
SLOW_BATCH_SECONDS = 1  # a slow generator gives fewer inputs than were asked for
BATCH_CHARACTERS = 1 << 22
MUTATIONS = 600

Case = tuple[str, list[int]]  # an input, and the draws that make it


class Runaway(BaseException):
    """The generator keeps drawing, as a loop that waits for a lucky draw would."""


class Recorder(Random):
    """Gives the `script` first, and after it what `improvise` makes of each bound."""

    def __init__(self, script: Sequence[int], improvise: Callable[[int], int], limit: int) -> None:
        self.gauss_next = None
        self.draws: list[int] = []
        self.bounds: list[int] = []
        self._script = script
        self._improvise = improvise
        self._limit = limit

    def _randbelow(self, bound: int) -> int:  # randint, choice, shuffle and sample all call this
        place = len(self.draws)
        if place > self._limit:
            raise Runaway
        is_scripted = place < len(self._script)
        value = min(self._script[place], bound - 1) if is_scripted else self._improvise(bound)
        self.draws.append(value)
        self.bounds.append(bound)
        return value

    def random(self) -> float:
        return self._randbelow(REAL_STEPS) / REAL_STEPS

    def getrandbits(self, bits: int, /) -> int:
        return self._randbelow(1 << bits)


def fingerprint(text: str) -> int:
    """Inputs that differ only in their spacing are the same input."""
    return zlib.crc32(" ".join(text.split()).encode(errors="replace"))


def size_order(text: str) -> tuple[int, str]:
    return len(text), text


def fresh_cases(generate: Callable[[Random], str], rng: Random, count: int) -> list[Case]:
    """Half are drawn evenly. The rest lean to low draws, which gives tiny and repetitive inputs."""

    def low(bound: int) -> int:
        return min(rng.randrange(bound), rng.randrange(bound))

    cases: list[Case] = []
    characters = most_draws = 0
    started = time.process_time()
    for place in range(count):
        if place % 2:  # a loop that waits for a high draw could wait very long
            recorder = Recorder((), low, limit=20 * most_draws + 10_000)
        else:
            recorder = Recorder((), rng.randrange, limit=1 << 62)
        try:
            text = generate(recorder)
        except Runaway:
            continue
        cases.append((text, recorder.draws))
        characters, most_draws = characters + len(text), max(most_draws, len(recorder.draws))
        if characters >= BATCH_CHARACTERS or time.process_time() > started + SLOW_BATCH_SECONDS:
            break
    return cases


def smaller_cases(
    generate: Callable[[Random], str], rng: Random, count: int, draws: list[int], seen: set[int]
) -> list[Case]:
    """Unseen inputs that are smaller than the one that `draws` makes, of many sizes."""
    original = Recorder(draws, lambda bound: 0, len(draws))
    try:
        largest = size_order(generate(original))
    except Runaway:  # it also has some source of chance that is not recorded
        return []
    found: dict[str, list[int]] = {}
    started = time.process_time()
    for attempt in range(MUTATIONS if draws else 0):
        spent = time.process_time() - started
        if spent > (BATCH_SECONDS if attempt > count else SLOW_BATCH_SECONDS):
            break
        script = simplified(draws, original.bounds, rng)
        improvise = rng.choice([lambda bound: 0, rng.randrange])
        recorder = Recorder(script, improvise, limit=2 * len(draws) + 100)
        try:
            text = generate(recorder)
        except (Exception, Runaway):  # generators need not expect such unlikely draws
            continue
        if size_order(text) < largest and fingerprint(text) not in seen:
            found[text] = recorder.draws
    texts = sorted(found, key=size_order)
    step = max(1.0, len(texts) / count)
    picked = [texts[int(place * step)] for place in range(min(count, len(texts)))]
    return [(text, found[text]) for text in picked]
