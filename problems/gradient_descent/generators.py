import math

from judge.kit import draw, join_lines


def linear(rng, n, steps, pace, widths, offset=0, shared=0):
    """Targets are 0.1 x1 + 0.2 x2 + ... plus noise, and `widths` are the features' deviations.

    At `shared` = 1 the features are multiples of one another. A `pace` below 1 gives a stable rate.
    """
    rows = []
    for _ in range(n):
        common = rng.randint(-173, 173) / 100  # a deviation of 1
        features = [
            round(offset + width * (shared * common + (1 - shared) * rng.uniform(-1.73, 1.73)), 3)
            for width in widths
        ]
        target = math.fsum(j * x for j, x in enumerate(features, 1)) / 10 + rng.uniform(-0.5, 0.5)
        rows.append([*features, target])
    # The trace of A is at least its largest eigenvalue.
    trace = math.fsum(x * x for row in rows for x in row[:-1]) / n
    header = join_lines([n, len(widths), steps, pace / trace], decimals=9)
    return header + join_lines(*rows, decimals=3)


def tiny(rng, n, d, steps):
    n, d, steps = rng.randint(2, n), rng.randint(1, d), rng.randint(1, steps)
    rows = [draw.integers(rng, d + 1, 0, 9) for _ in range(n)]
    for j in range(d):
        if len({row[j] for row in rows}) == 1:
            rows[-1][j] = (rows[-1][j] + 1) % 10
    trace = sum(x * x for row in rows for x in row[:-1]) / n
    rate = rng.choice([rate for rate in (0.1, 0.01, 0.001) if rate * trace < 0.99])
    return join_lines([n, d, steps, rate], *rows)
