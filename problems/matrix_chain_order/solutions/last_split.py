"""Wrong: records every split that it tries, not only those that lower the cost."""

import math

n = int(input())
d = list(map(int, input().split()))

cost = [[0] * (n + 1) for _ in range(n + 1)]
split = [[0] * (n + 1) for _ in range(n + 1)]
for length in range(2, n + 1):
    for i in range(1, n - length + 2):
        j = i + length - 1
        cost[i][j] = math.inf
        for k in range(i, j):
            cost[i][j] = min(cost[i][j], cost[i][k] + cost[k + 1][j] + d[i - 1] * d[k] * d[j])
            split[i][j] = k


def bracketing(i, j):
    if i == j:
        return f"A{i}"
    k = split[i][j]
    return f"({bracketing(i, k)} {bracketing(k + 1, j)})"


print(bracketing(1, n))
