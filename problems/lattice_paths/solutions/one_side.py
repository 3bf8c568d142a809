"""Wrong: counts only the paths below the diagonal."""

import math
import sys

sys.set_int_max_str_digits(0)

n = int(input())
print(math.comb(2 * n, n) // (n + 1))
