"""Wrong: floats lose the last digits of long numbers."""

a, b = map(float, input().split())
print(int(a + b))
