"""Wrong: counts the positions that differ."""

from itertools import zip_longest

print(sum(x != y for x, y in zip_longest(input(), input())))
