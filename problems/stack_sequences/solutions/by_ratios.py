"""Steps through the sorted queries with C(i+1) = C(i) (4i + 2) / (i + 2), kept as a fraction."""

M = 1_000_000_007

input()
queries = list(map(int, input().split()))

catalan = {}
numerator, denominator, reached = 1, 1, 0
for n in sorted(set(queries)):
    for i in range(reached, n):
        numerator = numerator * (4 * i + 2) % M
        denominator = denominator * (i + 2) % M
    catalan[n] = numerator * pow(denominator, -1, M) % M
    reached = n
print(*(catalan[n] for n in queries), sep="\n")
