def validate(lines):
    q = lines.integer(1, 10**4)
    lines.integers(q, 1, 10**6)
