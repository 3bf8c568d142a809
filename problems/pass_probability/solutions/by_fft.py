"""Finds the coefficients of the product of all (1 - p + p x) from its values at roots of unity."""

import numpy as np

n, k = map(int, input().split())

roots = np.exp(2j * np.pi * np.arange(n + 1) / (n + 1))
values = np.ones(n + 1, complex)
for p in map(float, input().split()):
    values *= 1 - p + p * roots
exactly = np.fft.fft(values).real / (n + 1)
print(f"{exactly[k:].sum():z.12f}")
