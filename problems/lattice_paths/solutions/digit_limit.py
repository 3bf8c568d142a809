"""Wrong: leaves Python's limit on printed digits in place."""

import math

n = int(input())
print(2 * math.comb(2 * n, n) // (n + 1))
