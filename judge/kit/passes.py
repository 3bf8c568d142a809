"""Small changes to a generator's recorded draws, each of which may give a simpler input."""

from random import Random
from typing import NamedTuple


class Target(NamedTuple):
    """Where a pass works."""

    size: int  # an early place, where generators usually draw sizes
    place: int
    span: int
    bounds: list[int]  # of every draw


def redraw_after_smaller_size(draws: list[int], at: Target, rng: Random) -> None:
    draws[at.size] = rng.randint(0, draws[at.size])
    del draws[at.size + rng.randint(1, 4) :]


def drop_one_item(draws: list[int], at: Target, rng: Random) -> None:
    counter = rng.choice([at.size, rng.randint(0, at.place)])
    draws[counter] = max(0, draws[counter] - 1)
    del draws[at.place + 1 : at.place + 1 + at.span]


def drop_one_column(draws: list[int], at: Target, rng: Random) -> None:
    draws[at.size] = max(0, draws[at.size] - 1)
    del draws[at.place + 1 :: at.span + 1]


def drop_many_items(draws: list[int], at: Target, rng: Random) -> None:
    draws[at.size] = rng.randint(0, draws[at.size])
    del draws[at.place + 1 : at.place + 1 + at.span]


def make_lowest(draws: list[int], at: Target, rng: Random) -> None:
    draws[at.place : at.place + at.span] = [0] * at.span


def make_middling(draws: list[int], at: Target, rng: Random) -> None:
    """The middle of a range such as -9 to 9 is its shortest value."""
    stretch = slice(at.place, at.place + at.span)
    draws[stretch] = [bound // 2 for bound in at.bounds[stretch]]


def simplify_one_value(draws: list[int], at: Target, rng: Random) -> None:
    value, bound = draws[at.place], at.bounds[at.place]
    rounded, near_middle = value - value % (bound // 10 or 1), bound // 2 + rng.randint(0, 9)
    draws[at.place] = rng.choice([0, 1, value // 2, max(0, value - 1), rounded, near_middle])


PASSES = (
    redraw_after_smaller_size,
    drop_one_item,
    drop_one_column,
    drop_many_items,
    make_lowest,
    make_middling,
    simplify_one_value,
)


def simplified(draws: list[int], bounds: list[int], rng: Random) -> list[int]:
    """The draws after one random pass."""
    place = rng.randrange(len(draws))
    size = min(int(rng.expovariate(0.5)), len(draws) - 1)
    span = 1 + int(rng.expovariate(rng.choice([0.7, 4 / len(draws)])))
    changed = draws.copy()
    rng.choice(PASSES)(changed, Target(size, place, span, bounds), rng)
    return changed
