import numpy as np


def validate(lines):
    n, d, steps, rate = lines.fields(4)
    n, d = lines.integer(2, 20_000, n), lines.integer(1, 5, d)
    lines.integer(1, 100_000, steps)
    rate = lines.real(1e-9, 100, rate)
    features = np.array(lines.matrix(n, d + 1, -100, 100))[:, :d]
    assert features.std(axis=0).min() >= 0.1, "a feature's deviation is below 0.1"
    largest = np.linalg.eigvalsh(features.T @ features / n)[-1]
    assert rate * largest < 1, "the learning rate is not below the bound"
