import sys

sys.setrecursionlimit(10**6)


def deeper(depth):
    return deeper(depth - 1) if depth else 42


print(deeper(200000))
