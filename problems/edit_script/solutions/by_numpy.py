"""Fills a table over suffixes a row at a time, and edits from left to right."""

import numpy as np

a, b = input(), input()
n, m = len(a), len(b)

# rest[i, j] is the fewest edits from a[i:] to b[j:].
rest = np.empty((n + 1, m + 1), dtype=int)
letters, columns = np.array(list(b)), np.arange(m + 1)
rest[n] = m - columns
for i in reversed(range(n)):
    row = rest[i + 1] + 1
    row[:m] = np.minimum(row[:m], rest[i + 1, 1:] + (letters != a[i]))
    # A run of insertions costs its length, so one running minimum tries them all.
    rest[i] = np.minimum.accumulate((row + columns)[::-1])[::-1] - columns

print(rest[0, 0])
i = j = 0  # the word is now b[:j] + a[i:]
while i < n or j < m:
    if i < n and j < m and rest[i, j] == rest[i + 1, j + 1] + (a[i] != b[j]):
        if a[i] != b[j]:
            print("substitute", j + 1, b[j])
        i, j = i + 1, j + 1
    elif j < m and rest[i, j] == rest[i, j + 1] + 1:
        print("insert", j + 1, b[j])
        j += 1
    else:
        print("delete", j + 1)
        i += 1
