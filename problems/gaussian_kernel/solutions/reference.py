"""Fills the table with the exponentials, then divides by their sum."""

import math

size, sigma = input().split()
size, sigma = int(size), float(sigma)

offsets = range(-(size // 2), size // 2 + 1)
bell = [[math.exp(-(i * i + j * j) / (2 * sigma**2)) for j in offsets] for i in offsets]
total = math.fsum(value for row in bell for value in row)

for row in bell:
    print(" ".join(f"{value / total:.12f}" for value in row))
