from judge.kit import draw, join_lines


def enough_change(rng, low, high):
    return join_lines(sorted(draw.integers(rng, 2, low, high), reverse=True))


def tiny(rng, high):
    m = rng.randint(0, high)
    return join_lines([m, rng.randint(0 if m else 1, min(high, m + 10))])
