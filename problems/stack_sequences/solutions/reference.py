"""The Catalan number (2n)! / (n! (n+1)!), from one table of factorials."""

M = 1_000_000_007

input()
queries = list(map(int, input().split()))

factorial = [1]
for i in range(1, 2 * max(queries) + 1):
    factorial.append(factorial[-1] * i % M)

for n in queries:
    print(factorial[2 * n] * pow(factorial[n] * factorial[n + 1], -1, M) % M)
