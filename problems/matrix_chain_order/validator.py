def validate(lines):
    n = lines.integer(1, 200)
    lines.integers(n + 1, 1, 1000)
