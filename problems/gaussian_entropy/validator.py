import math


def validate(lines):
    n = lines.integer(2, 60000)
    values = lines.reals(n, -1e6, 1e6)
    mean = math.fsum(values) / n
    variance = math.dist(values, [mean] * n) ** 2 / n
    assert round(variance, 9) >= 0.01
