import math


def validate(lines):
    n, d, mode = lines.fields(3)
    n, d = lines.integer(1, 5000, n), lines.integer(1, 10, d)
    lines.choice(["zscore", "minmax"], mode)
    for column in zip(*lines.matrix(n, d, -10000, 10000), strict=True):
        deviation = math.dist(column, [math.fsum(column) / n] * n) / math.sqrt(n)
        assert min(column) == max(column) or round(deviation, 9) >= 0.01
