"""Wrong: the deviation divides by n - 1."""

import sys

import numpy as np

mode = input().split()[2]
rows = np.loadtxt(sys.stdin, ndmin=2)

if mode == "zscore":
    origin, unit = rows.mean(axis=0), rows.std(axis=0, ddof=1)
else:
    origin, unit = rows.min(axis=0), np.ptp(rows, axis=0)
scaled = np.divide(rows - origin, unit, out=np.zeros_like(rows), where=np.ptp(rows, axis=0) > 0)

for row in scaled.tolist():
    print(*row)
