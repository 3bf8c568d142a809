title: Gradient Descent and Its Learning Rate
difficulty: medium
tags: [optimization, linear-algebra, statistics]
statement: |
  A linear model without a bias predicts $w \cdot x$ from a row $x$ of $d$ *features*, where $w$ holds
  $d$ *weights*. On $n$ rows $x_i$ with *targets* $y_i$, its mean squared error is

  $$L(w) = \frac{1}{n} \sum_{i=1}^{n} (w \cdot x_i - y_i)^2$$

  *Gradient descent* starts with all weights at 0. Each step computes the gradient

  $$g = \frac{2}{n} \sum_{i=1}^{n} (w \cdot x_i - y_i) x_i$$

  and then replaces $w$ with $w - \eta g$, where $\eta$ is the *learning rate*.

  With too large a rate, each step overshoots by more than the last. Let $A$ be the $d \times d$ matrix
  whose entry $(j, k)$ is the mean, over the rows, of feature $j$ times feature $k$. Let $\lambda$ be
  its largest eigenvalue: the largest number with $A v = \lambda v$ for some vector $v$ other than 0.
  The descent settles, whatever the targets, exactly when $\eta$ is below the *bound* $1 / \lambda$.

  To *standardize* a feature, subtract its mean and divide by its *deviation*. That is the square root
  of the mean squared distance from the mean, dividing by $n$ and not by $n - 1$.

  Find the weights after $T$ steps on the rows as given. Then find the bound, both for the rows as
  given and with every feature standardized.
input: |
  The first line holds the integers $n$, $d$ and $T$ and the real $\eta$. Each of the next $n$ lines
  holds $d + 1$ reals: a row's features, then its target.
output: |
  First, a line with the $d$ weights. Then a line with the bound for the rows as given, and a line with
  the bound for the standardized rows.
constraints:
  - $2 \le n \le 20000$ and $1 \le d \le 5$
  - $1 \le T \le 100000$
  - $10^{-9} \le \eta \le 100$, and $\eta$ is below the bound for the rows as given.
  - Features and targets lie between $-100$ and $100$.
  - Every feature's deviation is at least 0.1.
limits: {time: 3, memory: 256}
checker: {tolerance: 1e-6}
samples:
  - input: |
      2 1 2 0.05
      1 2
      3 6
    output: |
      1.5
      0.2
      1
    note: |
      The gradient is $10w - 20$, so $w$ goes from 0 to 1 to 1.5, on its way to 2. The only entry of
      $A$ is $(1 + 9) / 2 = 5$. Standardized, the feature's values are $-1$ and $1$, and that entry is 1.
  - input: |
      4 2 10 0.004
      1 10 2.15
      1 -10 -1.95
      -1 10 1.85
      -1 -10 -2.05
    output: |
      0.007718059 0.199999980
      0.01
      1
    note: |
      The target is 0.1 times the first feature plus 0.2 times the second, plus noise, and the second
      feature is ten times as wide as the first.
      It holds the rate below 0.01, so after ten steps its own weight has arrived while the other has
      hardly moved. Standardized rows would allow a rate 100 times as large.
groups:
  - name: single
    points: 20
    note: One feature, with up to 100 rows and 100 steps.
    tests:
      - {input: "2 1 1 50\n-0.125 -100\n0.125 100\n"}
      - {input: "2 1 99 0.000099\n100 -100\n-100 37\n"}
      - {generator: linear, args: {n: 10, steps: 5, pace: 0.1, widths: [3]}}
      - {generator: linear, args: {n: 100, steps: 100, pace: 0.01, widths: [2], offset: 20}}
  - name: small
    points: 40
    note: Up to 200 rows and 300 steps.
    tests:
      - {input: "3 2 7 0.01\n1 -2 0\n4 0 0\n-3 5 0\n"}
      - {input: "3 2 4 0.1\n1 -1 2\n-2 2 1\n1 -1 -5\n"}
      - {generator: linear, args: {n: 2, steps: 20, pace: 0.7, widths: [9, 9, 9, 9, 9]}}
      - {generator: linear, args: {n: 8, steps: 1, pace: 0.5, widths: [1, 2, 3]}}
      - {generator: linear, args: {n: 200, steps: 100, pace: 0.5, widths: [1, 10]}}
      - {generator: linear, args: {n: 200, steps: 51, pace: 0.99, widths: [1, 10]}}
      - {generator: linear, args: {n: 50, steps: 300, pace: 0.9, widths: [1, 1, 1], offset: 30}}
      - {generator: linear, args: {n: 100, steps: 40, pace: 0.6, widths: [4, 1, 2, 8], shared: 0.9}}
      - {generator: linear, args: {n: 60, steps: 30, pace: 0.3, widths: [2, 5, 3], shared: 1}}
      - {generator: linear, args: {n: 200, steps: 10, pace: 0.8, widths: [5, 5, 5, 5, 5]}}
  - name: large
    points: 40
    note: No further limits.
    tests:
      - generator: linear
        args: {n: 20000, steps: 100000, pace: 0.3, widths: [0.12, 30, 0.2, 5, 1]}
      - {generator: linear, args: {n: 20000, steps: 99999, pace: 0.00001, widths: [2, 2]}}
      - generator: linear
        args: {n: 5000, steps: 100000, pace: 0.9, widths: [0.2, 0.5, 1, 0.3], offset: 80}
      - generator: linear
        args: {n: 5000, steps: 65536, pace: 0.5, widths: [1, 20, 3, 7, 2], shared: 0.99}
stress: {generator: tiny, args: {n: 5, d: 3, steps: 5}}
solutions:
  - {file: reference.py}
  - {file: by_matrix_power.py}
  - file: brute.py
    expect: TLE
    groups: {single: AC, small: AC}
    hint: The gradient needs only a few sums over the rows, and they never change. Compute them once.
  - file: half_gradient.py
    expect: WA
    hint: Your steps are half as long as they should be. The gradient of a square has a factor of 2.
  - file: updates_in_place.py
    expect: WA
    groups: {single: AC}
    hint: Compute the whole gradient from the old weights before you change any of them.
  - file: centred_bound.py
    expect: WA
    hint: For the first bound, do not subtract the means. A holds mean products, not covariances.
  - file: largest_diagonal.py
    expect: WA
    groups: {single: AC}
    hint: The largest eigenvalue is more than the largest diagonal entry when features move together.
  - file: divides_by_variance.py
    expect: WA
    hint: To standardize, divide by the deviation, which is the square root of the variance.
  - file: sample_deviation.py
    expect: WA
    hint: Your last bound is slightly too large. The deviation here divides by n, not by n - 1.
hints:
  - Multiply out the gradient. Which of its sums do not depend on $w$?
  - With $b$ the mean of $y_i x_i$, the gradient is $2(Aw - b)$. A step then takes $d^2$ operations,
    however many rows there are.
  - For $\lambda$, use `numpy.linalg.eigvalsh`. Without numpy, note that high powers of $A$ are ruled by
    its largest eigenvalue, and that squaring reaches a high power quickly.
editorial: |
  Going through the rows at every step takes $Tnd = 10^{10}$ operations. But with $b$ the mean of
  $y_i x_i$, the gradient multiplies out to

  $$g = 2(Aw - b)$$

  and neither $A$ nor $b$ depends on $w$. Compute them once, and all the steps take $O(Td^2)$ time.

  **Where the bound comes from.** Let $u$ be best weights, so that $Au = b$. A step turns the error
  $e = w - u$ into $e - 2 \eta A e$. The part of $e$ along an eigenvector with eigenvalue $a$ is
  therefore multiplied by $1 - 2 \eta a$, and it shrinks when $0 < \eta a < 1$. The largest eigenvalue
  is the first to break this. (A part with $a = 0$ stays as it is, and changes no prediction.)

  So the widest direction limits the rate, while the narrowest decides how many steps are needed.
  After standardizing, the diagonal of $A$ is all ones and the eigenvalues add up to $d$. The bound then
  lies between $1 / d$ and 1, whatever units the features had.

  **Finding the eigenvalue.** Multiplying a vector by $A$ again and again is slow when the two largest
  eigenvalues are close, as they are for standardized features that are unrelated. Square the matrix
  instead, each time dividing by its *trace*, the sum of its diagonal, to avoid overflow. After 50
  squarings we have a multiple $P$ of $A^m$ with $m = 2^{50}$, and $P$ has trace 1. The trace of $AP$ is
  an average of the eigenvalues $a$ with weights proportional to $a^m$, in which only $\lambda$ counts.
