title: Principal Component Analysis
difficulty: hard
tags: [linear-algebra, pca, statistics]
statement: |
  A table with many columns often varies along only a few directions. Principal component analysis
  finds those directions and describes each row by where it lies along them.

  You are given $n$ rows $x_1, \dots, x_n$ of $d$ numbers each. Subtract the mean row $\mu$ from each
  to get the *centred* rows $y_i = x_i - \mu$. The *sample covariance* is the $d \times d$ matrix

  $$C = \frac{1}{n-1} \sum_{i=1}^{n} y_i y_i^\top$$

  It has eigenvalues $\lambda_1 \ge \dots \ge \lambda_d \ge 0$. The *components*
  $v_1, \dots, v_k$ are vectors of length 1, at right angles to each other, with
  $C v_j = \lambda_j v_j$. The *projection* of row $i$ on component $j$ is the dot product
  $y_i \cdot v_j$.

  Find the $k$ largest eigenvalues, their components, and every row's projections.
input: |
  The first line holds $n$, $d$ and $k$. Each of the next $n$ lines holds a row of $d$ reals.
output: |
  First, a line with $\lambda_1, \dots, \lambda_k$, largest first. Then $k$ lines, each with the $d$
  numbers of one component, in the same order. Then $n$ lines, each with one row's $k$ projections.

  A component may have either sign. Where eigenvalues are equal, zero included, any components that
  fit the definition will do. The projections must agree with the components that you print.
constraints:
  - $2 \le n \le 4000$
  - $1 \le k \le d \le 20$
  - The values lie between $-1000$ and $1000$, and have at most 6 decimals.
limits: {time: 3, memory: 256}
checker: {tolerance: 1e-6, free_signs: true}
samples:
  - input: |
      5 2 1
      1 1
      2 2
      3 3
      4 4
      5 5
    output: |
      5.000000000
      0.707106781 0.707106781
      -2.828427125
      -1.414213562
      0.000000000
      1.414213562
      2.828427125
    note: |
      The mean is $(3, 3)$ and all four entries of $C$ are 2.5. The points lie on a line, whose
      direction is the first component. Negating it and all five projections is right too.
  - input: |
      4 2 2
      11 0
      9 0
      10 1
      10 -1
    output: |
      0.666666667 0.666666667
      1 0
      0 1
      1 0
      -1 0
      0 1
      0 -1
    note: The eigenvalues are equal, so any two unit vectors at right angles are components.
groups:
  - name: small
    points: 30
    note: Up to 12 rows and 4 columns, with distinct eigenvalues.
    tests:
      - {input: "2 1 1\n-3\n8\n"}
      - {generator: cloud, args: {n: 6, d: 2, k: 1}}
      - {generator: cloud, args: {n: 8, d: 2, k: 2}}
      - {generator: cloud, args: {n: 10, d: 3, k: 2}, count: 2}
      - {generator: cloud, args: {n: 12, d: 4, k: 4}}
  - name: degenerate
    points: 30
    note: Up to 100 rows, with equal or zero eigenvalues.
    tests:
      - {input: "3 2 2\n7 -2\n7 -2\n7 -2\n"}
      - {generator: cloud, args: {n: 3, d: 6, k: 5}}
      - {generator: flat, args: {n: 40, d: 6, k: 4, rank: 2}}
      - {generator: star, args: {radii: [5, 5, 2, 1], k: 2}}
      - {generator: star, args: {radii: [7, 3, 3, 3], k: 2}}
      - {generator: star, args: {radii: [4, 4, 4, 4, 2, 2, 0, 0], k: 7}}
  - name: large
    points: 40
    note: No further limits.
    tests:
      - {generator: cloud, args: {n: 500, d: 20, k: 20}}
      - {generator: cloud, args: {n: 1000, d: 8, k: 3, offset: 900, spread: 0.5}}
      - {generator: cloud, args: {n: 4000, d: 20, k: 5}}
stress: {generator: tiny, args: {n: 6, d: 3}}
solutions:
  - {file: reference.py}
  - {file: by_svd.py}
  - file: divides_by_n.py
    expect: WA
    hint: Your eigenvalues are slightly too small. The sample covariance divides by n - 1, not by n.
  - file: not_centred.py
    expect: WA
    hint: Subtract the mean row before you form the covariance and before you project.
  - file: ascending.py
    expect: WA
    hint: numpy's eigh returns the eigenvalues in ascending order. You need the largest first.
  - file: rows_as_vectors.py
    expect: WA
    hint: The eigenvectors are the columns of the matrix that eigh returns, not its rows.
  - file: mean_every_time.py
    expect: TLE
    groups: {small: AC, degenerate: AC}
    hint: Compute the mean row once, not again for every value that you centre.
hints:
  - There are four steps. Centre the rows, form $C$, find its eigenvectors, and project.
  - $C$ is symmetric, so `numpy.linalg.eigh` applies. Check the order of what it returns, and
    whether the eigenvectors are rows or columns.
  - Without numpy, use Jacobi's method. Rotate two coordinates so that one off-diagonal entry of $C$
    becomes zero, and sweep over all pairs until the matrix is diagonal. It copes with equal
    eigenvalues, which power iteration does not.
editorial: |
  Project the centred rows on a unit vector $v$. The projections have mean 0, so their variance is

  $$\frac{1}{n-1} \sum_i (y_i \cdot v)^2 = v^\top C v$$

  $C$ is symmetric, so it has eigenvectors $v_1, \dots, v_d$ at right angles. Writing
  $v = \sum_j c_j v_j$ turns the variance into $\sum_j \lambda_j c_j^2$, with $\sum_j c_j^2 = 1$. That
  is largest at $v = v_1$; among vectors at right angles to $v_1$ it is largest at $v_2$; and so on.
  Each eigenvalue is the variance along its component.

  With numpy, call `eigh` on $C$ and reverse its results. Or take the singular value decomposition of
  the centred rows, whose singular values give $\lambda_j = s_j^2 / (n-1)$.

  Without it, use Jacobi's method. Rotating coordinates $p$ and $q$ by the angle $\theta$ with

  $$\tan 2\theta = \frac{2 C_{pq}}{C_{pp} - C_{qq}}$$

  makes $C_{pq}$ zero, and lowers the sum of the squared off-diagonal entries by $2 C_{pq}^2$. About ten
  sweeps over all pairs leave a diagonal matrix. It holds the eigenvalues, and the product of the
  rotations holds the components. Forming $C$ takes $O(nd^2)$ time, and a sweep $O(d^3)$.
