"""Wrong: divides by n + 1 after the binomial has been reduced."""

M = 1_000_000_007

input()
queries = list(map(int, input().split()))

factorial = [1]
for i in range(1, 2 * max(queries) + 1):
    factorial.append(factorial[-1] * i % M)

for n in queries:
    binomial = factorial[2 * n] * pow(factorial[n], -2, M) % M
    print(binomial // (n + 1))
