"""Chains of matrices, for the problems on the order of their product."""

from judge.kit import draw, join_lines


def written(sizes):
    return join_lines(len(sizes) - 1, sizes)


def chain(rng, n, low, high):
    return written(draw.integers(rng, n + 1, low, high))


def tiny(rng, n):
    return chain(rng, rng.randint(1, n), 1, 9)


def monotone(rng, n, descending):
    """The best bracketing nests as deeply as any can."""
    return written(sorted(draw.integers(rng, n + 1, 1, 1000), reverse=descending))


def valley(rng, n):
    """The best order works outwards from the middle."""
    sizes = sorted(draw.integers(rng, n + 1, 1, 1000))
    return written(sizes[::2][::-1] + sizes[1::2])


def alternating(rng, n):
    """Wide and tall matrices take turns, so the best order starts in many places."""
    return written([rng.randint(900, 1000) if i % 2 else rng.randint(5, 30) for i in range(n + 1)])
