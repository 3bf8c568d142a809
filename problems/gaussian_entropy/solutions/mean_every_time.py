"""Too slow: the mean is computed again for every measurement."""

import math
from statistics import fmean

n = int(input())
values = list(map(float, input().split()))

variance = sum((x - fmean(values)) ** 2 for x in values) / n
print(math.log(2 * math.pi * math.e * variance) / 2)
