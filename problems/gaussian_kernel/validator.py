def validate(lines):
    size, sigma = lines.fields(2)
    assert lines.integer(1, 101, size) % 2 == 1
    lines.real(0.1, 50, sigma)
