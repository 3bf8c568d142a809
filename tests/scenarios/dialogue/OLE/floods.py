while True:
    print(" " * 9999)
