while True:
    try:
        print("x" * 999999)
    except OSError:
        pass
