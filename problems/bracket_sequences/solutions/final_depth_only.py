"""Wrong: checks the depth only at the end of the prefix."""

M = 1_000_000_007


def choose(total, k):
    numerator = denominator = 1
    for i in range(k):
        numerator = numerator * (total - i) % M
        denominator = denominator * (i + 1) % M
    return numerator * pow(denominator, -1, M)


n, prefix = int(input()), input()
opening, closing = n - prefix.count("("), n - prefix.count(")")

if 0 <= opening <= closing:
    print((choose(opening + closing, closing) - choose(opening + closing, closing + 1)) % M)
else:
    print(0)
