"""Gets each Catalan number from the one before."""

import sys

sys.set_int_max_str_digits(0)

catalan = 1
for i in range(int(input())):
    catalan = catalan * (4 * i + 2) // (i + 2)
print(2 * catalan)
