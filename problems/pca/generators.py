import math

from judge.kit import join_lines


def table(rows, k):
    return join_lines([len(rows), len(rows[0]), k], *rows, decimals=3)


def cloud(rng, n, d, k, offset=50, spread=20):
    """Correlated columns around a mean far from zero."""
    centre = [rng.uniform(offset / 2, offset) * rng.choice([-1, 1]) for _ in range(d)]
    widths = [spread * 0.85**column for column in range(d)]
    rng.shuffle(widths)
    rows = []
    for _ in range(n):
        noise = [width * (2 * rng.random() - 1) for width in widths]
        rows.append([centre[j] + noise[j] + 0.6 * noise[j - 1] for j in range(d)])
    return table(rows, k)


def flat(rng, n, d, k, rank):
    """Rows that lie exactly in a subspace, so that the other eigenvalues are zero."""
    basis = [[rng.randint(-4, 4) for _ in range(rank)] for _ in range(d)]
    weights = [[rng.randint(-9, 9) for _ in range(rank)] for _ in range(n)]
    return table([[7 + sum(map(int.__mul__, w, b)) for b in basis] for w in weights], k)


def star(rng, radii, k):
    """Two points on each axis of a tilted frame. Equal radii give exactly equal eigenvalues."""
    d = len(radii)
    normal = [rng.choice([-2, -1, 1, 2]) for _ in range(d)]
    square = round(math.hypot(*normal) ** 2)
    # The rows of a reflection, scaled to stay integers.
    axes = [[square * (i == j) - 2 * normal[i] * normal[j] for j in range(d)] for i in range(d)]
    rows = [[10 + side * radii[i] * x for x in axes[i]] for i in range(d) for side in (-1, 1)]
    rng.shuffle(rows)
    return table(rows, k)


def tiny(rng, n, d):
    n, d = rng.randint(2, n), rng.randint(1, d)
    return table([[rng.randint(0, 9) for _ in range(d)] for _ in range(n)], rng.randint(1, d))
