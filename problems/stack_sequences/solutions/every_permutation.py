"""Wrong: counts all n! orders."""

M = 1_000_000_007

input()
queries = list(map(int, input().split()))

factorial = [1]
for i in range(1, max(queries) + 1):
    factorial.append(factorial[-1] * i % M)
for n in queries:
    print(factorial[n])
