def validate(lines):
    n = lines.integer(1, 5 * 10**5)
    assert len(lines.line("[()]+")) <= 2 * n
