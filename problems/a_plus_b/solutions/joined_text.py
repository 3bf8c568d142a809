"""Wrong: adds the strings."""

a, b = input().split()
print(a + b)
