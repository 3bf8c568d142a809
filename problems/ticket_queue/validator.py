def validate(lines):
    m, n = lines.integers(2, 0, 10**6)
    assert m + n >= 1
