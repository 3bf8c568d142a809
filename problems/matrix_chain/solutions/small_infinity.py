"""Wrong: each minimum starts from a value that real costs exceed."""

INFINITY = 2**31 - 1

n = int(input())
d = list(map(int, input().split()))

cost = [[0] * (n + 1) for _ in range(n + 1)]
for length in range(2, n + 1):
    for i in range(1, n - length + 2):
        j = i + length - 1
        best = INFINITY
        for k in range(i, j):
            best = min(best, cost[i][k] + cost[k + 1][j] + d[i - 1] * d[k] * d[j])
        cost[i][j] = best
print(cost[1][n])
