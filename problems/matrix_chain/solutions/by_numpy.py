"""Cuts a polygon with corners 0 to n into the cheapest triangles, a diagonal length at a time."""

import numpy as np

n = int(input())
d = np.array(input().split(), dtype=np.int64)

cost = np.zeros((n + 1, n + 1), dtype=np.int64)
for span in range(2, n + 1):
    i = np.arange(n + 1 - span)[:, None]
    j, k = i + span, i + np.arange(1, span)
    cost[i, j] = (cost[i, k] + cost[k, j] + d[i] * d[k] * d[j]).min(axis=1, keepdims=True)
print(cost[0, n])
