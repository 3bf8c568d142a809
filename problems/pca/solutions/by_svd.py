"""The singular value decomposition, which never forms the covariance."""

import sys

import numpy as np

n, d, k = map(int, input().split())
rows = np.loadtxt(sys.stdin, ndmin=2)
rows -= rows.mean(axis=0)
padded = np.vstack([rows, np.zeros((d, d))])  # gives d components even when n < d
_, singular, components = np.linalg.svd(padded, full_matrices=False)

for line in singular[:k] ** 2 / (n - 1), *components[:k], *(rows @ components[:k].T):
    print(*line)
