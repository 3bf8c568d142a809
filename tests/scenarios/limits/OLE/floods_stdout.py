# says: printed more than 1 MiB
while True:
    print("x" * 999)
