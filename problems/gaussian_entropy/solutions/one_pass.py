"""Wrong: subtracts two huge numbers, which cancels the digits of the variance."""

import math

n = int(input())
values = list(map(float, input().split()))

variance = sum(x * x for x in values) / n - (sum(values) / n) ** 2
print(math.log(2 * math.pi * math.e * variance) / 2)
