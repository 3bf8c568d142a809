"""Wrong: never divides by the sum."""

import math

size, sigma = input().split()
size, sigma = int(size), float(sigma)

offsets = range(-(size // 2), size // 2 + 1)
bell = [[math.exp(-(i * i + j * j) / (2 * sigma**2)) for j in offsets] for i in offsets]

for row in bell:
    print(*row)
