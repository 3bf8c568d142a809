"""Splits on how many numbers are popped before the 1, in quadratic time."""

M = 1_000_000_007

input()
queries = list(map(int, input().split()))

catalan = [1]
for n in range(1, max(queries) + 1):
    catalan.append(sum(catalan[i] * catalan[n - 1 - i] for i in range(n)) % M)
for n in queries:
    print(catalan[n])
