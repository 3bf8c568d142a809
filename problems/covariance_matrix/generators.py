from judge.kit import draw, join_lines


def grades(rng, n, d, offset=0, width=100, decimals=0):
    """Each subject spans at most `width`, and rises or falls with the student's talent."""
    talents = [rng.random() for _ in range(n)]
    columns = []
    for subject in range(d):
        base = rng.randint(offset // 2, offset) * rng.choice([-1, 1])
        share = rng.uniform(0.2, 0.8)
        skills = [1 - talent for talent in talents] if subject % 3 == 1 else talents
        columns.append([base + width * (share * s + (1 - share) * rng.random()) for s in skills])
    return join_lines([n, d], *zip(*columns, strict=True), decimals=decimals)


def tiny(rng, n, d):
    n, d = rng.randint(2, n), rng.randint(1, d)
    offset = rng.choice([0, 999990])
    return join_lines([n, d], *(draw.integers(rng, d, offset, offset + 9) for _ in range(n)))
