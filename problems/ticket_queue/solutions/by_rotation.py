"""The cycle lemma: with one more 50, m + 1 - n rotations of any queue keep the 50s ahead."""

M = 1_000_000_007

m, n = map(int, input().split())

numerator, denominator = max(0, m + 1 - n), m + 1 + n
for i in range(1, n + 1):
    numerator = numerator * (m + 1 + i) % M
    denominator = denominator * i % M
print(numerator * pow(denominator, -1, M) % M)
