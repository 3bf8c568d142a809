def double(x):
    print("a note")
    return 2 * x
