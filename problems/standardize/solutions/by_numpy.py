"""Rescales to 0..1 first, which leaves the z-scores as they were and makes constants exactly 0."""

import sys

import numpy as np

mode = input().split()[2]
rows = np.loadtxt(sys.stdin, ndmin=2)

widths = np.ptp(rows, axis=0)
scaled = (rows - rows.min(axis=0)) / np.where(widths, widths, 1)
if mode == "zscore":
    scaled = (scaled - scaled.mean(axis=0)) / np.where(widths, scaled.std(axis=0), 1)

for row in scaled.tolist():
    print(*row)
