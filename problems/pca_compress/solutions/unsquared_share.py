"""Wrong: takes the singular values for variances."""

import sys

import numpy as np

n, side, k = map(int, input().split())
images = np.loadtxt(sys.stdin, ndmin=2)
mean = images.mean(axis=0)
left, singular, right = np.linalg.svd(images - mean, full_matrices=False)

print(singular[:k].sum() / singular.sum())
for image in mean + left[:, :k] * singular[:k] @ right[:k]:
    print(*image)
