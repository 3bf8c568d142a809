"""A two-dimensional convolution through the Fourier transform."""

import sys

import numpy as np

h, w, c, size, sigma, border = input().split()
h, w, c, r = int(h), int(w), int(c), int(size) // 2
image = np.loadtxt(sys.stdin).reshape(h, w, c).transpose(2, 0, 1)

y, x = np.mgrid[-r : r + 1, -r : r + 1]
kernel = np.exp(-(x * x + y * y) / (2 * float(sigma) ** 2))
mode = {"zero": "constant", "reflect": "symmetric", "mirror": "reflect"}[border]
padded = np.pad(image, [(0, 0), (r, r), (r, r)], mode)
shape = padded.shape[1:]
product = np.fft.rfft2(padded) * np.fft.rfft2(kernel / kernel.sum(), shape)
blurred = np.fft.irfft2(product, shape)[:, 2 * r :, 2 * r :]

for row in blurred.transpose(1, 2, 0).reshape(h, w * c):
    print(*row)
