"""Wrong: fills the table from the top row down, though each row needs those below it."""

n = int(input())
d = list(map(int, input().split()))

cost = [[0] * (n + 1) for _ in range(n + 1)]
for i in range(1, n + 1):
    for j in range(i + 1, n + 1):
        cost[i][j] = min(cost[i][k] + cost[k + 1][j] + d[i - 1] * d[k] * d[j] for k in range(i, j))
print(cost[1][n])
