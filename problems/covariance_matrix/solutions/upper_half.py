"""Wrong: fills the matrix only on and above the diagonal."""

import sys

import numpy as np

n, d = map(int, input().split())
rows = np.loadtxt(sys.stdin, ndmin=2)
means = rows.mean(axis=0)
centred = rows - means
covariance = np.zeros((d, d))
for j in range(d):
    for k in range(j, d):
        covariance[j, k] = centred[:, j] @ centred[:, k] / (n - 1)

for line in means, *covariance:
    print(*line)
