from judge.kit import draw, join_lines


def bell(rng, n, centre, reach, decimals=3):
    """Within `reach` of the centre, and denser near it."""
    values = [centre + reach * (rng.random() - rng.random()) for _ in range(n)]
    return join_lines(n, values, decimals=decimals)


def outlier(rng, n, common, rare):
    values = [common] * n
    values[rng.randrange(n)] = rare
    return join_lines(n, values)


def tiny(rng, n):
    n = rng.randint(2, n)
    offset = rng.choice([0, 999990])
    values = draw.integers(rng, n, offset, offset + 8)
    if min(values) == max(values):
        values[-1] += 1
    return join_lines(n, values)
