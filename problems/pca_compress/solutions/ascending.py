"""Wrong: keeps the smallest eigenvalues."""

import sys

import numpy as np

n, side, k = map(int, input().split())
images = np.loadtxt(sys.stdin, ndmin=2)
mean = images.mean(axis=0)
centred = images - mean
values, vectors = np.linalg.eigh(centred.T @ centred / (n - 1))

print(values[:k].sum() / values.sum())
for image in mean + centred @ vectors[:, :k] @ vectors[:, :k].T:
    print(*image)
