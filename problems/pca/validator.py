def validate(lines):
    n, d, k = lines.integers(3, 1, 4000)
    assert n >= 2 and k <= d <= 20
    lines.matrix(n, d, -1000, 1000)
