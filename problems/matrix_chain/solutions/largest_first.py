"""Wrong: always multiplies the neighbours that share the largest dimension."""

input()
d = list(map(int, input().split()))

total = 0
while len(d) > 2:
    k = d.index(max(d[1:-1]), 1)
    total += d[k - 1] * d[k] * d[k + 1]
    del d[k]
print(total)
