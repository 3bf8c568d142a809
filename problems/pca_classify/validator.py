import numpy as np


def validate(lines):
    n, q, side, k = lines.integers(4, 1, 500)
    d = side * side
    assert n >= 2 and q <= 200 and side <= 8 and k <= min(d, 10)
    rows = np.array(lines.integer_matrix(n, d + 1, 0, 255))
    labels, images = rows[:, 0], rows[:, 1:]
    assert labels.max() <= 9, "a label is above 9"
    tests = np.array(lines.integer_matrix(q, d, 0, 255))

    centred = images - images.mean(axis=0)
    assert centred.any(), "the training images are all the same"
    values, vectors = np.linalg.eigh(centred.T @ centred)
    spectrum = np.append(values[::-1], 0)
    assert spectrum[k - 1] >= 0.001 * spectrum[0], "eigenvalue k is too small"
    assert spectrum[k] <= 0.8 * spectrum[k - 1], "there is no gap after eigenvalue k"

    codes = images @ vectors[:, -k:]
    for number, code in enumerate(tests @ vectors[:, -k:], 1):
        distances = np.linalg.norm(codes - code, axis=1)
        nearest = labels[distances < distances.min() + 0.01]
        assert len(set(nearest)) == 1, f"test image {number} is nearly tied between labels"
