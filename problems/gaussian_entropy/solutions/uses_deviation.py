"""Wrong: puts the standard deviation where the variance belongs."""

import math

n = int(input())
values = list(map(float, input().split()))

mean = sum(values) / n
deviation = math.sqrt(sum((x - mean) ** 2 for x in values) / n)
print(math.log(2 * math.pi * math.e * deviation) / 2)
