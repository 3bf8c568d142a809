"""Wrong: takes the Catalan number of the pairs that are not yet opened."""

from itertools import accumulate

M = 1_000_000_007

n, prefix = int(input()), input()
pairs = n - prefix.count("(")

if pairs < 0 or min(accumulate(1 if bracket == "(" else -1 for bracket in prefix)) < 0:
    print(0)
else:
    numerator = denominator = 1
    for i in range(pairs):
        numerator = numerator * (4 * i + 2) % M
        denominator = denominator * (i + 2) % M
    print(numerator * pow(denominator, -1, M) % M)
