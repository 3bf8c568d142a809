def validate(lines):
    n, k = lines.integers(2, 0, 1000)
    assert n >= 1 and k <= n
    for field in lines.fields(n):
        lines.real(0, 1, field)
        assert len(field.partition(".")[2]) <= 6
