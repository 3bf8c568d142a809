"""Wrong: takes the logarithm to base 2."""

import math

n = int(input())
values = list(map(float, input().split()))

mean = sum(values) / n
variance = sum((x - mean) ** 2 for x in values) / n
print(math.log2(2 * math.pi * math.e * variance) / 2)
