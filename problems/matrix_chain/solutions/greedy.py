"""Wrong: always takes the cheapest step."""

input()
d = list(map(int, input().split()))

total = 0
while len(d) > 2:
    cost, k = min((d[k - 1] * d[k] * d[k + 1], k) for k in range(1, len(d) - 1))
    total += cost
    del d[k]
print(total)
