# needs: posix
ones = b"1" * (70 << 20)
del ones
print(42)
