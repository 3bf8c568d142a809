import numpy as np

n, d, k = map(int, input().split())
X = np.array([input().split() for _ in range(n)], dtype=float)

U, S, Vt = np.linalg.svd(X - X.mean(axis=0))
print(S[:k] ** 2 / (n - 1))
print(Vt[:k])
print((X - X.mean(axis=0)) @ Vt[:k].T)
