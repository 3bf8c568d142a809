"""Tries every split, and remembers nothing."""

n = int(input())
d = list(map(int, input().split()))


def cheapest(i, j):
    if i == j:
        return 0, f"A{i}"
    options = []
    for k in range(i, j):
        (left_cost, left), (right_cost, right) = cheapest(i, k), cheapest(k + 1, j)
        options.append((left_cost + right_cost + d[i - 1] * d[k] * d[j], f"( {left} {right} )"))
    return min(options)


print(cheapest(1, n)[1])
