"""Tries every split, and remembers nothing."""

n = int(input())
d = list(map(int, input().split()))


def cost(i, j):
    if i == j:
        return 0
    return min(cost(i, k) + cost(k + 1, j) + d[i - 1] * d[k] * d[j] for k in range(i, j))


print(cost(1, n))
