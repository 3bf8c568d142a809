a = input()
b = input()
n, m = len(a), len(b)

dp = [[0] * (m + 1) for _ in range(n + 1)]
for i in range(n):
    dp[i][0] = i
for j in range(m):
    dp[0][j] = j

for i in range(n):
    for j in range(m):
        cost = 0 if a[i] == b[j] else 1
        dp[i + 1][j + 1] = min(dp[i][j + 1] + 1, dp[i + 1][j] + 1, dp[i][j] + cost)

print(dp[n][m])
