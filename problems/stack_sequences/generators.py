from judge.kit import draw, join_lines


def random_values(rng, q, low, high):
    return join_lines(q, draw.integers(rng, q, low, high))


def descending(rng, q, high):
    return join_lines(q, range(high, high - q, -1))


def tiny(rng, q, high):
    return random_values(rng, rng.randint(1, q), 1, high)
