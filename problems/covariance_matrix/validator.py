def validate(lines):
    n, d = lines.integers(2, 1, 3000)
    assert n >= 2 and d <= 20
    for column in zip(*lines.matrix(n, d, -1e6, 1e6), strict=True):
        assert round(max(column) - min(column), 9) <= 100
