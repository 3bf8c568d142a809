"""Tries every edit at the end of the words, and remembers nothing."""

import sys

a, b = input(), input()


def script(i, j):
    if not i and not j:
        return []
    if i and j and a[i - 1] == b[j - 1]:
        return script(i - 1, j - 1)
    options = []
    if i:
        options.append([f"delete {i}", *script(i - 1, j)])
    if j:
        options.append([f"insert {i + 1} {b[j - 1]}", *script(i, j - 1)])
    if i and j:
        options.append([f"substitute {i} {b[j - 1]}", *script(i - 1, j - 1)])
    return min(options, key=len)


sys.setrecursionlimit(10_000)
edits = script(len(a), len(b))
print(len(edits), *edits, sep="\n")
