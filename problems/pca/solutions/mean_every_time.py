"""Too slow: a column's mean is computed again for each of its values."""

import numpy as np

n, d, k = map(int, input().split())
table = [list(map(float, input().split())) for _ in range(n)]
rows = np.array(
    [[row[j] - sum(other[j] for other in table) / n for j in range(d)] for row in table]
)
values, vectors = np.linalg.eigh(np.atleast_2d(np.cov(rows.T)))
components = vectors.T[::-1][:k]

print(*values[::-1][:k])
for line in *components, *(rows @ components.T):
    print(*line)
