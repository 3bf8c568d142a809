import time

ones = b"1" * (70 << 20)
time.sleep(0.5)
del ones
print(42)
