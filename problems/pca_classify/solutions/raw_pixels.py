"""Wrong: compares the images themselves."""

import numpy as np

n, q, side, k = map(int, input().split())
rows = np.array([input().split() for _ in range(n)], dtype=int)
labels, images = rows[:, 0], rows[:, 1:]
tests = np.array([input().split() for _ in range(q)], dtype=int)

for test in tests:
    print(labels[((images - test) ** 2).sum(axis=1).argmin()])
