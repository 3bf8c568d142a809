"""Wrong: the mean is never subtracted."""

import sys

import numpy as np

n, side, k = map(int, input().split())
images = np.loadtxt(sys.stdin, ndmin=2)
left, singular, right = np.linalg.svd(images, full_matrices=False)

print((singular[:k] ** 2).sum() / (singular**2).sum())
for image in left[:, :k] * singular[:k] @ right[:k]:
    print(*image)
