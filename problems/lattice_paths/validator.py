def validate(lines):
    lines.integer(1, 10**4)
