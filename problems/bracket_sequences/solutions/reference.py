"""All endings, less those that go below depth 0, which are counted by reflection."""

M = 1_000_000_007


def count(n, prefix):
    depth = 0
    for bracket in prefix:
        depth += 1 if bracket == "(" else -1
        if depth < 0:
            return 0
    opening, closing = n - prefix.count("("), n - prefix.count(")")
    if opening < 0:
        return 0

    rest = opening + closing
    factorial = [1]
    for i in range(1, rest + 1):
        factorial.append(factorial[-1] * i % M)

    def choose(k):
        if k > rest:
            return 0
        return factorial[rest] * pow(factorial[k] * factorial[rest - k], -1, M)

    return (choose(closing) - choose(closing + 1)) % M


print(count(int(input()), input()))
