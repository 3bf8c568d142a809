"""Wrong: the recurrence pairs C(i) with C(n-i)."""

M = 1_000_000_007

input()
queries = list(map(int, input().split()))

catalan = [1, 1] + [0] * max(queries)
for n in range(2, max(queries) + 1):
    catalan[n] = sum(catalan[i] * catalan[n - i] for i in range(n)) % M
for n in queries:
    print(catalan[n])
