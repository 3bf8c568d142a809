import sys

print("π ≈ 3", file=sys.stderr)
print(2 * int(input()))
