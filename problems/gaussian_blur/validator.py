def validate(lines):
    h, w, c, size, sigma, border = lines.fields(6)
    h, w = lines.integer(1, 128, h), lines.integer(1, 128, w)
    c = int(lines.choice(["1", "3"], c))
    size = lines.integer(1, 101, size)
    assert size % 2 == 1 and size // 2 < min(h, w)
    lines.real(0.1, 50, sigma)
    lines.choice(["zero", "reflect", "mirror"], border)
    lines.integer_matrix(h, w * c, 0, 255)
