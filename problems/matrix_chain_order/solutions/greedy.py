"""Wrong: always takes the cheapest step."""

n = int(input())
d = list(map(int, input().split()))

factors = [f"A{i}" for i in range(1, n + 1)]
while len(factors) > 1:
    _, k = min((d[k - 1] * d[k] * d[k + 1], k) for k in range(1, len(factors)))
    factors[k - 1 : k + 1] = [f"({factors[k - 1]} {factors[k]})"]
    del d[k]
print(factors[0])
