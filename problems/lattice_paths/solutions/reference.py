"""Twice the Catalan number."""

import math
import sys

sys.set_int_max_str_digits(0)

n = int(input())
print(2 * math.comb(2 * n, n) // (n + 1))
