"""Lets the stress generator keep the statement's promises without numpy."""

import math
from itertools import combinations
from operator import mul


def dot(a, b):
    return math.fsum(map(mul, a, b))


def principal_columns(images, others=()):
    """The centred images' coordinates, a column for each component, and then those of `others`.

    Rotates pairs of pixel columns until all are at right angles: the one-sided Jacobi method.
    """
    n = len(images)
    pixels = zip(*images, *others, strict=True)
    columns = [[x - sum(column[:n]) / n for x in column] for column in pixels]
    for _ in range(12):
        for p, q in combinations(range(len(columns)), 2):
            a, b = columns[p], columns[q]
            if abs(product := dot(a[:n], b)) > 1e-12:
                angle = math.atan2(2 * product, dot(a[:n], a) - dot(b[:n], b)) / 2
                cos, sin = math.cos(angle), math.sin(angle)
                columns[p] = [cos * x + sin * y for x, y in zip(a, b, strict=True)]
                columns[q] = [cos * y - sin * x for x, y in zip(a, b, strict=True)]
    return sorted(columns, key=lambda column: -dot(column[:n], column))


def counts_with_gap(columns, n):
    """Each k that the constraints allow, with room to spare. The n images must not all be equal."""
    spreads = [dot(column[:n], column) for column in columns] + [0]
    return [
        k
        for k in range(1, len(spreads))
        if spreads[k - 1] > 0.00123 * spreads[0] and spreads[k] < 0.789 * spreads[k - 1]
    ]
