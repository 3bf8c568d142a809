def number(rng):
    return str(rng.randint(2, 10**9))
