from judge.kit import draw, join_lines

WIDTHS = [5000, 1, 300, 0.2, 20]


def table(columns, mode):
    return join_lines(
        [len(columns[0]), len(columns), mode], *zip(*columns, strict=True), decimals=3
    )


def features(rng, n, d, mode, constants=()):
    """Skewed columns on very different scales, and one more for each of the constants."""
    columns = [[value] * n for value in constants]
    for j in range(d - len(constants)):
        width = WIDTHS[j % len(WIDTHS)]
        start = width * rng.uniform(-2, 1)
        columns.append([start + width * rng.random() * rng.random() for _ in range(n)])
    rng.shuffle(columns)
    return table(columns, mode)


def tiny(rng, n, d):
    n, d = rng.randint(1, n), rng.randint(1, d)
    mode = rng.choice(["zscore", "minmax"])
    columns = []
    for _ in range(d):
        # Constants that floats cannot hold exactly, so that their mean may be rounded.
        constant = rng.choice([None, None, 0.1, 0.7])
        columns.append([constant] * n if constant else draw.integers(rng, n, 0, 9))
    return table(columns, mode)
