"""Counts the paths to every point on or below the diagonal."""

import sys

sys.set_int_max_str_digits(0)

n = int(input())
paths = [1] + [0] * n
for x in range(1, n + 1):
    for y in range(1, x + 1):
        paths[y] += paths[y - 1]
print(2 * paths[n])
