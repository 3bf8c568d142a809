def validate(lines):
    lines.binary_tree(lines.integer(1, 200_000))
