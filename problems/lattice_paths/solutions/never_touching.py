"""Wrong: lets a path meet the diagonal only at its two ends."""

import math
import sys

sys.set_int_max_str_digits(0)

n = int(input())
print(2 * math.comb(2 * n - 2, n - 1) // n)
