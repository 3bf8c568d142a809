"""Welford's method for each batch, and the moving averages unrolled into weighted sums."""

import numpy as np


def read_rows(count):
    return np.array([input().split() for _ in range(count)], dtype=float)


def statistics(batch):
    mean = squares = 0
    for count, row in enumerate(batch, 1):
        distance = row - mean
        mean = mean + distance / count
        squares = squares + distance * (row - mean)
    return mean, squares / len(batch)


b, _, epsilon, momentum = map(float, input().split())
b = int(b)
scales, shifts = read_rows(2)
batches = [read_rows(int(input())) for _ in range(b + 1)]

means, variances = zip(*map(statistics, batches[:b]), strict=True)
shares = (1 - momentum) * momentum ** np.arange(b)[::-1]
running = shares @ means, shares @ variances + momentum**b
*training, test = (
    scales * (batch - mean) / np.sqrt(variance + epsilon) + shifts
    for batch, mean, variance in zip(
        batches, [*means, running[0]], [*variances, running[1]], strict=True
    )
)
for line in np.vstack([*training, *running, test]).tolist():
    print(*line)
