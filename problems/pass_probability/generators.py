import math

from judge.kit import draw, join_lines


def equal(rng, n, k, p):
    return join_lines([n, k], [p] * n)


def near_average(rng, n, low, high, above):
    """The pass mark is `above` the average score. A random one would mostly give 0 or 1."""
    chances = draw.reals(rng, n, low, high, decimals=6)
    return join_lines([n, round(math.fsum(chances)) + above], chances)


def tiny(rng, questions):
    n = rng.randint(1, questions)
    return join_lines([n, rng.randint(0, n)], draw.reals(rng, n, 0, 1, decimals=1))
