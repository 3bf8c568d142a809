"""Wrong: puts the centre half a cell too far."""

import math

size, sigma = input().split()
size, sigma = int(size), float(sigma)

offsets = [index - size / 2 for index in range(size)]
bell = [[math.exp(-(i * i + j * j) / (2 * sigma**2)) for j in offsets] for i in offsets]
total = sum(map(sum, bell))

for row in bell:
    print(*(value / total for value in row))
