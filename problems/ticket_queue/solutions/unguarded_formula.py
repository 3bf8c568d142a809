"""Wrong: uses the formula even when n > m."""

M = 1_000_000_007

m, n = map(int, input().split())

factorial = [1]
for i in range(1, m + n + 1):
    factorial.append(factorial[-1] * i % M)


def choose(total, k):
    if k > total:
        return 0
    return factorial[total] * pow(factorial[k] * factorial[total - k], -1, M) % M


print((choose(m + n, m) - choose(m + n, m + 1)) % M)
