from judge.kit import draw, join_lines


def layer(epsilon, momentum, scales, shifts, batches):
    """The last batch is the test batch."""
    lines = [line for batch in batches for line in (len(batch), *batch)]
    return join_lines([len(batches) - 1, len(scales), epsilon, momentum], scales, shifts, *lines)


def drifting(rng, b, d, m, momentum, epsilon=1e-5, offset=20, spread=5, uneven=False, constant=0):
    """Each batch has its own centre. The first `constant` features never vary."""
    centres = [rng.uniform(offset / 2, offset) * rng.choice([-1, 1]) for _ in range(d)]
    widths = [0 if j < constant else spread * rng.uniform(0.3, 1) for j in range(d)]
    batches = []
    for _ in range(b + 1):
        size = rng.randint(1, m) if uneven else m
        columns = []
        for centre, width in zip(centres, widths, strict=True):
            moved = centre + width * rng.uniform(-0.5, 0.5)
            columns.append([round(moved + width * rng.uniform(-1, 1), 4) for _ in range(size)])
        batches.append(list(zip(*columns, strict=True)))
    return layer(epsilon, momentum, draw.reals(rng, d, -3, 3), draw.reals(rng, d, -5, 5), batches)


def tiny(rng, b, d, m):
    b, d = rng.randint(1, b), rng.randint(1, d)
    sizes = draw.integers(rng, b + 1, 1, m)
    epsilon, momentum = rng.choice([1, 0.1, 0.001]), rng.choice([0.9, 0.75, 0.5, 0, 1])
    batches = [[draw.integers(rng, d, 0, 9) for _ in range(size)] for size in sizes]
    scales, shifts = draw.integers(rng, d, 1, 3), draw.integers(rng, d, 0, 3)
    return layer(epsilon, momentum, scales, shifts, batches)
