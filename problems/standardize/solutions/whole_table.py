"""Wrong: takes the statistics of the whole table, not of each column."""

import sys

import numpy as np

mode = input().split()[2]
rows = np.loadtxt(sys.stdin, ndmin=2)

if mode == "zscore":
    origin, unit = rows.mean(), rows.std()
else:
    origin, unit = rows.min(), np.ptp(rows)
scaled = np.divide(rows - origin, unit, out=np.zeros_like(rows), where=np.ptp(rows, axis=0) > 0)

for row in scaled.tolist():
    print(*row)
