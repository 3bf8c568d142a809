"""Wrong: divides by n."""

import sys

import numpy as np

n, d = map(int, input().split())
rows = np.loadtxt(sys.stdin, ndmin=2)
means = rows.mean(axis=0)
centred = rows - means
covariance = centred.T @ centred / n

for line in means, *covariance:
    print(*line)
