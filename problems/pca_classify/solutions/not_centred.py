"""Wrong: the mean is never subtracted."""

import numpy as np

n, q, side, k = map(int, input().split())
rows = np.array([input().split() for _ in range(n)], dtype=int)
labels, images = rows[:, 0], rows[:, 1:]
tests = np.array([input().split() for _ in range(q)], dtype=int)

components = np.linalg.svd(images, full_matrices=False)[2][:k].T
codes = images @ components
for code in tests @ components:
    print(labels[((codes - code) ** 2).sum(axis=1).argmin()])
