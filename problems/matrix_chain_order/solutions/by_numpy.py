"""Stores only the costs, and finds the splits again. Takes the last of equal ones."""

import numpy as np

n = int(input())
d = np.array(input().split(), dtype=np.int64)

cost = np.zeros((n + 1, n + 1), dtype=np.int64)
for span in range(2, n + 1):
    i = np.arange(n + 1 - span)[:, None]
    j, k = i + span, i + np.arange(1, span)
    cost[i, j] = (cost[i, k] + cost[k, j] + d[i] * d[k] * d[j]).min(axis=1, keepdims=True)


def bracketing(i, j):
    if j == i + 1:
        return f"A{j}"
    k = max(
        k for k in range(i + 1, j) if cost[i, k] + cost[k, j] + d[i] * d[k] * d[j] == cost[i, j]
    )
    return f"({bracketing(i, k)}{bracketing(k, j)})"


print(bracketing(0, n))
