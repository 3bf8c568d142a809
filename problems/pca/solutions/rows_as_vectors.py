"""Wrong: takes the rows of eigh's matrix as the eigenvectors."""

import sys

import numpy as np

n, d, k = map(int, input().split())
rows = np.loadtxt(sys.stdin, ndmin=2)
rows -= rows.mean(axis=0)
values, vectors = np.linalg.eigh(rows.T @ rows / (n - 1))
values, components = values[::-1][:k], vectors[::-1][:k]

for line in values, *components, *(rows @ components.T):
    print(*line)
