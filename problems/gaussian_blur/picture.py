def picture(test, output):
    h, w, c = test.integers(3)
    return [[output.reals(c) for _ in range(w)] for _ in range(h)]
