title: Standardizing Features
difficulty: easy
tags: [statistics]
statement: |
  One column of a table counts rooms, and another holds prices in the thousands. A model that
  measures distances or follows gradients will notice little but the prices, unless the columns are
  first brought to a common scale.

  You are given $n$ rows of $d$ numbers, and a *mode*. Rescale each column $x_1, \dots, x_n$ on its
  own.

  In mode `zscore`, replace each $x$ with $(x - m) / s$. Here $m$ is the column's mean and $s$ is
  its *population deviation*:

  $$m = \frac{1}{n} \sum_{i=1}^{n} x_i$$

  $$s = \sqrt{\frac{1}{n} \sum_{i=1}^{n} (x_i - m)^2}$$

  In mode `minmax`, replace each $x$ with $(x - a) / (b - a)$, where $a$ is the column's smallest
  value and $b$ its largest.

  A column whose values are all equal is *constant*, and becomes all 0 in either mode. Detect it by
  testing whether its smallest value equals its largest. Do not test whether $s$ is 0: in floating
  point the mean of 0.1, 0.1 and 0.1 is not quite 0.1, so $s$ comes out tiny but positive.
input: |
  The first line holds $n$, $d$ and the mode. Each of the next $n$ lines holds a row of $d$ reals.
output: $n$ lines of $d$ reals, the rescaled rows in their original order.
constraints:
  - $1 \le n \le 5000$
  - $1 \le d \le 10$
  - The mode is `zscore` or `minmax`.
  - The values lie between $-10000$ and $10000$.
  - Every column is constant or has $s \ge 0.01$.
limits: {time: 1, memory: 256}
checker: {tolerance: 1e-6}
samples:
  - input: |
      3 3 zscore
      1 2000 0.1
      2 8000 0.1
      3 2000 0.1
    output: |
      -1.224744871 -0.707106781 0
      0 1.414213562 0
      1.224744871 -0.707106781 0
    note: |
      The first column has $m = 2$ and $s = \sqrt{2/3}$. The second has $m = 4000$ and
      $s = 2000 \sqrt{2}$. The third is constant.
  - input: |
      4 2 minmax
      10 -3
      30 5
      15 -1
      20 1
    output: |
      0 0
      1 1
      0.25 0.25
      0.5 0.5
    note: |
      The first column runs from 10 to 30, and the second from $-3$ to 5. They differ only in origin
      and unit, so they become equal.
groups:
  - name: small
    points: 40
    note: Up to 50 rows, with no constant column.
    tests:
      - {input: "2 1 zscore\n-10000\n10000\n"}
      - {input: "2 2 minmax\n10000 -7\n-10000 -2\n"}
      - {input: "3 1 zscore\n0.01\n0.04\n0.02\n"}
      - {generator: features, args: {n: 4, d: 4, mode: zscore}}
      - {generator: features, args: {n: 5, d: 10, mode: minmax}}
      - {generator: features, args: {n: 20, d: 1, mode: minmax}}
      - {generator: features, args: {n: 50, d: 6, mode: zscore}}
  - name: constant
    points: 30
    note: Up to 50 rows.
    tests:
      - {input: "1 3 zscore\n4 -2.5 0\n"}
      - {input: "1 1 minmax\n9\n"}
      - {input: "3 2 zscore\n0.7 0\n0.7 0\n0.7 0\n"}
      - {input: "3 2 minmax\n0.1 5\n0.1 5.03\n0.1 5\n"}
      - {generator: features, args: {n: 7, d: 5, mode: zscore, constants: [0.1, 3, -9999.9]}}
      - {generator: features, args: {n: 30, d: 4, mode: minmax, constants: [-0.3, 10000]}}
      - {generator: features, args: {n: 50, d: 6, mode: zscore, constants: [1.1, 123.456]}}
  - name: large
    points: 30
    note: No further limits.
    tests:
      - {generator: features, args: {n: 5000, d: 10, mode: zscore, constants: [0.1]}}
      - {generator: features, args: {n: 5000, d: 10, mode: minmax, constants: [-2.7]}}
stress: {generator: tiny, args: {n: 6, d: 3}}
solutions:
  - {file: reference.py}
  - {file: by_numpy.py}
  - file: divides_by_variance.py
    expect: WA
    hint: You divide by the variance. Divide by its square root, the deviation.
  - file: sample_deviation.py
    expect: WA
    hint: Your z-scores are too close to zero. The population deviation divides by n, not by n - 1.
  - file: whole_table.py
    expect: WA
    hint: Each column needs its own statistics. With numpy, pass axis=0.
  - file: tests_deviation_for_zero.py
    expect: WA
    groups: {small: AC, constant: WA}
    hint: Rounding can give a constant column a tiny positive deviation. Compare the column's
      smallest and largest values instead.
  - file: ignores_constant.py
    expect: RE
    groups: {small: AC}
    hint: A constant column makes you divide by zero. It should become all 0.
  - file: statistics_every_time.py
    expect: TLE
    groups: {small: AC, constant: AC}
    hint: Compute each column's statistics once, not again for every value.
hints:
  - Work a column at a time. `zip(*rows)` turns rows into columns, and columns back into rows.
  - Both modes subtract one number from the column and divide by another. Find the two once for
    each column.
  - Deal with a constant column before you divide. It is one where `min(column) == max(column)`.
editorial: |
  Both modes replace $x$ with $(x - c) / u$, for an origin $c$ and a unit $u$ that depend only on
  the column. Find them once for each column and apply them, in $O(nd)$ time in all.

  Subtracting $m$ makes the mean 0 and leaves the variance at $s^2$. Dividing by $u$ divides the
  variance by $u^2$, so $u = s$ makes it 1. Dividing by the variance would leave $1 / s^2$, and turn
  the widest column into the narrowest. In mode `minmax`, $a$ goes to 0, $b$ goes to 1, and the rest
  lie between them.

  A constant column has $u = 0$ on paper. In floats, three copies of 0.1 add up to
  0.30000000000000004, and their mean is about $10^{-17}$ too large. Each $x - m$ is minus that
  error and $s$ is its size, so every z-score comes out as $-1$. The smallest and largest values
  involve no arithmetic, and equal text is read as equal floats, so comparing them is exact.
