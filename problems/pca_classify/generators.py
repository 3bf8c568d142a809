import math
from itertools import pairwise

from shared.spectrum import counts_with_gap, principal_columns

from judge.kit import draw, join_lines

# The path of the pen for each digit. Points a b are at the top, c d in the middle and e f below.
PATHS = [
    "abfea",
    "bf",
    "abdcef",
    "abdcdfe",
    "acdbf",
    "bacdfe",
    "baefdc",
    "abe",
    "abfeacd",
    "dcabfe",
]


def written(rng, digit, noise, shift=0):
    """An 8 by 8 digit in an unsteady hand, moved `shift` pixels to the right."""
    left, top = 1.8 + shift + rng.uniform(-0.5, 0.5), 1 + rng.uniform(-0.4, 0.4)
    points = {
        name: (top + 2.5 * (i // 2) + rng.uniform(-0.4, 0.4), left + 3 * (i % 2) + rng.random() / 2)
        for i, name in enumerate("abcdef")
    }
    ink = [noise * rng.random() for _ in range(64)]
    pressure = rng.uniform(70, 130)
    for (y0, x0), (y1, x1) in pairwise(points[name] for name in PATHS[digit]):
        dabs = round(2 * max(abs(y1 - y0), abs(x1 - x0)))
        for dab in range(dabs):
            y, down = divmod(y0 + (y1 - y0) * dab / dabs, 1)
            x, right = divmod(x0 + (x1 - x0) * dab / dabs, 1)
            for row, share in (int(y), 1 - down), (int(y) + 1, down):
                ink[8 * row + int(x)] += pressure * share * (1 - right)
                ink[8 * row + int(x) + 1] += pressure * share * right
    return [min(255, round(value)) for value in ink]


def task(side, k, labels, images, tests):
    rows = [[label, *image] for label, image in zip(labels, images, strict=True)]
    return join_lines([len(rows), len(tests), side, k], *rows, *tests)


def digits(rng, n, q, k, trained=range(10), tested=range(10), noise=40, shift=0):
    """`tested` and `shift` make the test images unlike the training images as a whole."""
    labels = [trained[i % len(trained)] for i in range(n)]
    rng.shuffle(labels)
    images = [written(rng, label, noise) for label in labels]
    tests = [written(rng, rng.choice(tested), noise, shift) for _ in range(q)]
    return task(8, k, labels, images, tests)


def scattered(rng, n, q, side, brightest=255):
    """Random pixels and labels, with a k that has a gap and with ties repaired."""
    images = [draw.integers(rng, side * side, 0, brightest) for _ in range(n)]
    tests = [draw.integers(rng, side * side, 0, brightest) for _ in range(q)]
    labels = [(i + rng.randint(0, 2)) % 10 for i in range(n)]
    if images.count(images[0]) == n:
        images[-1][0] = (images[-1][0] + 1) % brightest
    columns = principal_columns(images, tests)
    counts = counts_with_gap(columns, n)
    # Few components make the reduction matter, and two or more make their scales matter.
    k = rng.choice([counts[0], *counts[1:2] * 3])
    codes = list(zip(*columns[:k], strict=True))
    for code in codes[n:]:
        distances = [math.dist(code, other) for other in codes[:n]]
        tied = {labels[i] for i in range(n) if distances[i] < min(distances) + 0.0123}
        # Merging whole labels cannot bring back a tie that was repaired before.
        labels = [min(tied) if label in tied else label for label in labels]
    return task(side, k, labels, images, tests)


def tiny(rng, n, q):
    return scattered(rng, rng.randint(2, n), rng.randint(1, q), rng.choice([1, 2, 2, 2, 2]), 9)
