"""Wrong: the mean is never subtracted."""

import sys

import numpy as np

n, d, k = map(int, input().split())
rows = np.loadtxt(sys.stdin, ndmin=2)
values, vectors = np.linalg.eigh(rows.T @ rows / (n - 1))
values, components = values[::-1][:k], vectors.T[::-1][:k]

for line in values, *components, *(rows @ components.T):
    print(*line)
