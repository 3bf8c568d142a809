"""Ukkonen's method: how far along each diagonal of the table can 0, 1, 2, ... edits reach?"""

a, b = input(), input()


def slide(i, diagonal):
    while i < len(a) and i + diagonal < len(b) and a[i] == b[i + diagonal]:
        i += 1
    return i


edits, reach = 0, {0: slide(0, 0)}
while reach.get(len(b) - len(a)) != len(a):
    edits += 1
    before, reach = reach, {}
    for k in range(-min(edits, len(a)), min(edits, len(b)) + 1):
        furthest = max(before.get(k, -2) + 1, before.get(k + 1, -2) + 1, before.get(k - 1, -1))
        reach[k] = slide(min(furthest, len(a), len(b) - k), k)
print(edits)
