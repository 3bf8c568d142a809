"""Wrong: centres the test images with their own mean."""

import numpy as np

n, q, side, k = map(int, input().split())
rows = np.array([input().split() for _ in range(n)], dtype=int)
labels, images = rows[:, 0], rows[:, 1:]
tests = np.array([input().split() for _ in range(q)], dtype=int)

mean = images.mean(axis=0)
components = np.linalg.svd(images - mean, full_matrices=False)[2][:k].T
codes = (images - mean) @ components
for code in (tests - tests.mean(axis=0)) @ components:
    print(labels[((codes - code) ** 2).sum(axis=1).argmin()])
