"""Wrong: the division goes through a float."""

import math

n = int(input())
print(int(2 * math.comb(2 * n, n) / (n + 1)))
