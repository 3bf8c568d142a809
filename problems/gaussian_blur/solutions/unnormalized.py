"""Wrong: uses the continuous Gaussian's constant, so the weights do not add up to 1."""

import sys

import numpy as np

h, w, c, size, sigma, border = input().split()
h, w, c, r, sigma = int(h), int(w), int(c), int(size) // 2, float(sigma)
image = np.loadtxt(sys.stdin).reshape(h, w, c)

weights = np.exp(-(np.arange(-r, r + 1) ** 2) / (2 * sigma**2))
weights /= np.sqrt(2 * np.pi) * sigma
mode = {"zero": "constant", "reflect": "symmetric", "mirror": "reflect"}[border]
for axis in 0, 1:
    image = np.apply_along_axis(
        lambda line: np.convolve(np.pad(line, r, mode), weights, "valid"), axis, image
    )
for row in image.reshape(h, w * c):
    print(*row)
