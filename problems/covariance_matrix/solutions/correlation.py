"""Wrong: gives the correlations."""

import sys

import numpy as np

n, d = map(int, input().split())
rows = np.loadtxt(sys.stdin, ndmin=2)
means = rows.mean(axis=0)
covariance = np.atleast_2d(np.corrcoef(rows, rowvar=False))

for line in means, *covariance:
    print(*line)
