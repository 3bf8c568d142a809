"""Too slow: a column's statistics are computed again for each of its values."""

import math

n, _, mode = input().split()
n = int(n)
rows = [list(map(float, input().split())) for _ in range(n)]


def rescale(x, j):
    column = [row[j] for row in rows]
    if min(column) == max(column):
        return 0
    if mode == "minmax":
        return (x - min(column)) / (max(column) - min(column))
    mean = sum(column) / n
    return (x - mean) / math.sqrt(sum((other - mean) ** 2 for other in column) / n)


for row in rows:
    print(*(rescale(x, j) for j, x in enumerate(row)))
