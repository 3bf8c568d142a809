"""Welford's method: one pass that multiplies only differences from the running mean."""

import math

n = int(input())
values = list(map(float, input().split()))

mean = squares = 0.0
for count, x in enumerate(values, 1):
    gap = x - mean
    mean += gap / count
    squares += gap * (x - mean)
print((1 + math.log(math.tau * squares / n)) / 2)
