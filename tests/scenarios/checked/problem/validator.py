def validate(lines):
    lines.integers(1, 2, 10**9)
