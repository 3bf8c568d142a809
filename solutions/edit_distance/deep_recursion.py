from functools import cache

a = input()
b = input()


@cache
def dist(i, j):
    if i == 0 or j == 0:
        return i + j
    cost = a[i - 1] != b[j - 1]
    return min(dist(i - 1, j) + 1, dist(i, j - 1) + 1, dist(i - 1, j - 1) + cost)


print(dist(len(a), len(b)))
