"""Wrong: assumes that the prefix has at most n opening brackets."""

from itertools import accumulate

M = 1_000_000_007

n, prefix = int(input()), input()
opening, closing = n - prefix.count("("), n - prefix.count(")")

if min(accumulate(1 if bracket == "(" else -1 for bracket in prefix)) < 0:
    print(0)
else:
    factorial = [1]
    for i in range(1, opening + closing + 1):
        factorial.append(factorial[-1] * i % M)
    every = factorial[opening + closing] * pow(factorial[opening] * factorial[closing], -1, M)
    bad = every * opening * pow(closing + 1, -1, M)
    print((every - bad) % M)
