"""The kernel is the product of a one-dimensional kernel with itself."""

import math

size, sigma = input().split()
size, sigma = int(size), float(sigma)

offsets = range(-(size // 2), size // 2 + 1)
bell = [math.exp(-((i / sigma) ** 2) / 2) for i in offsets]
total = math.fsum(bell)
weights = [value / total for value in bell]

for a in weights:
    print(*(a * b for b in weights))
