"""Tries every edit at the front of the words."""

import sys


def distance(a, b):
    if not a or not b:
        return len(a) + len(b)
    if a[0] == b[0]:
        return distance(a[1:], b[1:])
    return 1 + min(distance(a[1:], b), distance(a, b[1:]), distance(a[1:], b[1:]))


sys.setrecursionlimit(10_000)
print(distance(input(), input()))
