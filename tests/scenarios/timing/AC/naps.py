import time

time.sleep(0.7)
print(42)
