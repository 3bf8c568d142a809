"""Wrong: takes sigma for the variance."""

import math

size, sigma = input().split()
size, sigma = int(size), float(sigma)

offsets = range(-(size // 2), size // 2 + 1)
bell = [[math.exp(-(i * i + j * j) / (2 * sigma)) for j in offsets] for i in offsets]
total = sum(map(sum, bell))

for row in bell:
    print(*(value / total for value in row))
