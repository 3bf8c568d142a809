"""Too slow: the means are computed again for every product."""

n, d = map(int, input().split())
rows = [list(map(float, input().split())) for _ in range(n)]


def mean(j):
    return sum(row[j] for row in rows) / n


def covariance(j, k):
    return sum((row[j] - mean(j)) * (row[k] - mean(k)) for row in rows) / (n - 1)


print(*map(mean, range(d)))
for j in range(d):
    print(*(covariance(j, k) for k in range(d)))
