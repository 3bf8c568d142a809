"""Wrong: divides by n - 1."""

import math

n = int(input())
values = list(map(float, input().split()))

mean = sum(values) / n
variance = sum((x - mean) ** 2 for x in values) / (n - 1)
print(math.log(2 * math.pi * math.e * variance) / 2)
