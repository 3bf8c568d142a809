"""Goes through all the rows at every step."""

import numpy as np

*sizes, rate = input().split()
n, d, steps = map(int, sizes)
rows = [list(map(float, input().split())) for _ in range(n)]

weights = [0.0] * d
for _ in range(steps):
    gradient = [0.0] * d
    for row in rows:
        error = sum(weights[j] * row[j] for j in range(d)) - row[d]
        for j in range(d):
            gradient[j] += 2 * error * row[j] / n
    weights = [weights[j] - float(rate) * gradient[j] for j in range(d)]

print(*weights)
x = np.array(rows)[:, :d]
for features in x, (x - x.mean(axis=0)) / x.std(axis=0):
    print(1 / np.linalg.eigvalsh(features.T @ features / n)[-1])
