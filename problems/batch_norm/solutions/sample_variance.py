"""Wrong: the running variance takes in variances that divide by m - 1."""

import numpy as np


def read_rows(count):
    return np.array([input().split() for _ in range(count)], dtype=float)


def print_normalized(batch, mean, variance):
    for row in scales * (batch - mean) / np.sqrt(variance + epsilon) + shifts:
        print(*row)


b, d, epsilon, momentum = map(float, input().split())
scales, shifts = read_rows(2)
running_mean, running_variance = np.zeros(int(d)), np.ones(int(d))
for _ in range(int(b)):
    batch = read_rows(int(input()))
    mean, variance = batch.mean(axis=0), batch.var(axis=0)
    print_normalized(batch, mean, variance)
    variance *= len(batch) / max(1, len(batch) - 1)
    running_mean = momentum * running_mean + (1 - momentum) * mean
    running_variance = momentum * running_variance + (1 - momentum) * variance

print(*running_mean)
print(*running_variance)
batch = read_rows(int(input()))
print_normalized(batch, running_mean, running_variance)
