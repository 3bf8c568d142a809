"""Wrong: divides by the continuous Gaussian's constant instead of the sum."""

import math

size, sigma = input().split()
size, sigma = int(size), float(sigma)

offsets = range(-(size // 2), size // 2 + 1)
bell = [[math.exp(-(i * i + j * j) / (2 * sigma**2)) for j in offsets] for i in offsets]

for row in bell:
    print(*(value / (2 * math.pi * sigma**2) for value in row))
