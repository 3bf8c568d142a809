"""Wrong: leaves out the brackets of the last step."""

from functools import cache

n = int(input())
d = list(map(int, input().split()))


@cache
def cheapest(i, j):
    if i == j:
        return 0, f"A{i}"
    cost, k = min(
        (cheapest(i, k)[0] + cheapest(k + 1, j)[0] + d[i - 1] * d[k] * d[j], k) for k in range(i, j)
    )
    return cost, f"({cheapest(i, k)[1]} {cheapest(k + 1, j)[1]})"


print(cheapest(1, n)[1].removeprefix("(").removesuffix(")"))
