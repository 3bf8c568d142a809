def validate(lines):
    lines.integers(2, -(10**18), 10**18)
