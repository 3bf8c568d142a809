"""Wrong: subtracts two huge sums, which cancels the digits of the answer."""

import sys

import numpy as np

n, d = map(int, input().split())
rows = np.loadtxt(sys.stdin, ndmin=2)
means = rows.mean(axis=0)
covariance = (rows.T @ rows - n * np.outer(means, means)) / (n - 1)

for line in means, *covariance:
    print(*line)
