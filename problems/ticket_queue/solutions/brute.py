"""Counts the working orders for every smaller number of 50s and 100s."""

M = 1_000_000_007

m, n = map(int, input().split())

ways = [1] + [0] * n
for fifties in range(1, m + 1):
    for hundreds in range(1, min(fifties, n) + 1):
        ways[hundreds] = (ways[hundreds] + ways[hundreds - 1]) % M
print(ways[n])
