# says: ZeroDivisionError.*line 3
def double(x):
    return x // 0
