"""The cycle lemma: add one ')' to an ending, and depth + 1 of the rotations first fail there."""

from itertools import accumulate

M = 1_000_000_007

n, prefix = int(input()), input()
opening, closing = n - prefix.count("("), n - prefix.count(")")

if opening < 0 or min(accumulate(1 if bracket == "(" else -1 for bracket in prefix)) < 0:
    print(0)
else:
    numerator, denominator = closing - opening + 1, opening + closing + 1
    for i in range(1, opening + 1):
        numerator = numerator * (closing + 1 + i) % M
        denominator = denominator * i % M
    print(numerator * pow(denominator, -1, M) % M)
