import numpy as np

n, d, k = map(int, input().split())
X = np.array([input().split() for _ in range(n)], dtype=float)

Y = X - X.mean(axis=0)
values, vectors = np.linalg.eigh(Y.T @ Y / (n - 1))
order = np.argsort(-values)[:k]
V = vectors[:, order]

for row in [values[order], *V.T, *(Y @ V)]:
    print(" ".join(f"{x:.6f}" for x in row))
