def validate(lines):
    n, secret = lines.integers(2, 1, 10**9)
    assert secret <= n, "the secret must be at most n"
