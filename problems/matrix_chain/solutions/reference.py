n = int(input())
d = list(map(int, input().split()))

# cost[i][j] is the smallest cost of the product of matrices i to j, counted from 1.
cost = [[0] * (n + 1) for _ in range(n + 1)]
for length in range(2, n + 1):
    for i in range(1, n - length + 2):
        j = i + length - 1
        cost[i][j] = min(cost[i][k] + cost[k + 1][j] + d[i - 1] * d[k] * d[j] for k in range(i, j))
print(cost[1][n])
