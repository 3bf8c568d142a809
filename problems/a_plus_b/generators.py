from judge.kit import draw, join_lines


def random_pair(rng, digits):
    return join_lines(draw.integers(rng, 2, -(10**digits), 10**digits))


def any_length(rng, digits):
    """Half of the pairs have the full length, as only those are too long for a float."""
    length = min(rng.randint(1, 2 * digits), digits)
    return join_lines([rng.randint(0, 10**length) * rng.choice([1, -1]) for _ in range(2)])
