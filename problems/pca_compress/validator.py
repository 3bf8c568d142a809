import numpy as np


def validate(lines):
    n, side, k = lines.integers(3, 1, 400)
    assert n >= 2 and side <= 8 and k <= min(side * side, 10)
    images = np.array(lines.integer_matrix(n, side * side, 0, 255))
    centred = images - images.mean(axis=0)
    assert centred.any(), "the images are all the same"
    values = np.linalg.eigvalsh(centred.T @ centred)
    spectrum = np.append(values[::-1], 0)
    assert spectrum[k - 1] >= 0.001 * spectrum[0], "eigenvalue k is too small"
    assert spectrum[k] <= 0.8 * spectrum[k - 1], "there is no gap after eigenvalue k"
