"""Takes all the steps at once, as a power of a matrix."""

import sys

import numpy as np

*sizes, rate = input().split()
n, d, steps = map(int, sizes)
rows = np.loadtxt(sys.stdin, ndmin=2)
x, y = rows[:, :d], rows[:, d]

# The matrix of one step, acting on the weights followed by a 1.
step = np.eye(d + 1)
step[:d] -= 2 * float(rate) * x.T @ np.column_stack([x, -y]) / n
print(*np.linalg.matrix_power(step, steps)[:d, d])

for features in x, (x - x.mean(axis=0)) / x.std(axis=0):
    print(1 / np.linalg.eigvalsh(features.T @ features / n)[-1])
