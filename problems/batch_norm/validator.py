def validate(lines):
    b, d, epsilon, momentum = lines.fields(4)
    b, d = lines.integer(1, 500, b), lines.integer(1, 16, d)
    lines.real(1e-5, 1, epsilon)
    lines.real(0, 1, momentum)
    lines.matrix(2, d, -10, 10)
    batches = [lines.matrix(lines.integer(1, 256), d, -10_000, 10_000) for _ in range(b + 1)]
    assert sum(map(len, batches)) <= 5000, "there are more than 5000 rows"
