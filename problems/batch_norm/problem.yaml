title: Batch Normalization
difficulty: easy
tags: [neural-networks, statistics]
statement: |
  A neural network learns from *batches*: a few rows at a time, each with $d$ numbers called *features*.
  A batch normalization layer keeps every feature on a steady scale. It treats each feature on its own,
  with that feature's *scale* $\gamma$ and *shift* $\beta$. What follows describes one feature.

  **Training.** The values $x_1, \dots, x_m$ of a batch have the mean $\mu$ and the variance

  $$v = \frac{1}{m} \sum_{i=1}^{m} (x_i - \mu)^2$$

  The layer's output for a value $x$ of this batch is

  $$\gamma \cdot \frac{x - \mu}{\sqrt{v + \epsilon}} + \beta$$

  where the small number $\epsilon$ prevents a division by zero.

  The layer also keeps a *running mean* $M$, which starts at 0, and a *running variance* $V$, which
  starts at 1. After each training batch, with the *momentum* $p$, it replaces $M$ with
  $p M + (1 - p) \mu$ and $V$ with $p V + (1 - p) v$. This is the same $v$, which divides by $m$.

  **Inference.** Once training is over, a row's output must not depend on the rows that come with it.
  So $M$ and $V$ no longer change, and the output for a value $x$ is

  $$\gamma \cdot \frac{x - M}{\sqrt{V + \epsilon}} + \beta$$

  Pass $b$ training batches through the layer, in order, and then run inference on one test batch.
  $\gamma$ and $\beta$ stay the same throughout.
input: |
  The first line holds the integers $b$ and $d$ and the reals $\epsilon$ and $p$. The second line holds
  the $d$ scales, and the third the $d$ shifts.

  The $b$ training batches follow, and then the test batch. Each is a line with its number of rows $m$,
  and then $m$ lines of $d$ reals.
output: |
  First, a line of $d$ outputs for each training row, in order. Then a line with the $d$ final running
  means, and a line with the $d$ final running variances. Then a line of $d$ outputs for each test row.
constraints:
  - $1 \le b \le 500$ and $1 \le d \le 16$
  - $1 \le m \le 256$, and all the batches together have at most 5000 rows.
  - $0.00001 \le \epsilon \le 1$ and $0 \le p \le 1$
  - Scales and shifts lie between $-10$ and $10$.
  - The rows' values lie between $-10000$ and $10000$.
limits: {time: 2, memory: 256}
checker: {tolerance: 1e-6}
samples:
  - input: |
      1 1 1 0.75
      2
      10
      4
      1
      1
      1
      5
      2
      0.5
      2
    output: |
      9
      9
      9
      13
      0.5
      1.5
      10
      11.897366596
    note: |
      The training batch has $\mu = 2$ and $v = 3$, so its outputs are $2(x - 2) / \sqrt{4} + 10$. Then
      $M = 0.75 \cdot 0 + 0.25 \cdot 2 = 0.5$ and $V = 0.75 \cdot 1 + 0.25 \cdot 3 = 1.5$. The outputs of
      the two test rows are $2(x - 0.5) / \sqrt{2.5} + 10$.
  - input: |
      2 2 0.001 0.9
      1 3
      0 -1
      2
      0 7
      4 7
      1
      6 7
      1
      2 7
    output: |
      -0.999875023 -1
      0.999875023 -1
      0 -1
      0.78 1.33
      1.17 0.81
      1.127408703 17.888344125
    note: |
      A feature that is constant within a training batch comes out as its shift, and so does every
      feature of a batch of one row. After only two batches, the second running mean is still far from 7,
      so the same value has a very different output at inference.
groups:
  - name: single
    points: 30
    note: One training batch, with up to 4 features.
    tests:
      - {input: "1 1 0.00001 0\n10\n-10\n1\n-3\n2\n-3\n10000\n"}
      - {input: "1 2 1 1\n0 -10\n4 10\n2\n-10000 10000\n10000 -10000\n1\n5 5\n"}
      - {generator: drifting, args: {b: 1, d: 1, m: 5, momentum: 0.9}}
      - {generator: drifting, args: {b: 1, d: 3, m: 3, momentum: 0.5, epsilon: 0.1}}
      - {generator: drifting, args: {b: 1, d: 4, m: 256, momentum: 0.99, epsilon: 0.001}}
  - name: running
    points: 40
    note: Up to 30 training batches of up to 16 rows.
    tests:
      - {generator: drifting, args: {b: 2, d: 2, m: 2, momentum: 0.9}}
      - {generator: drifting, args: {b: 10, d: 3, m: 1, momentum: 0.6}}
      - {generator: drifting, args: {b: 6, d: 4, m: 8, momentum: 0}}
      - {generator: drifting, args: {b: 6, d: 4, m: 8, momentum: 1}}
      - {generator: drifting, args: {b: 30, d: 5, m: 16, momentum: 0.8, uneven: true}}
      - {generator: drifting, args: {b: 8, d: 6, m: 10, momentum: 0.7, constant: 3}}
      - {generator: drifting, args: {b: 12, d: 3, m: 6, momentum: 0.3, offset: 1, spread: 0.005}}
  - name: large
    points: 30
    note: No further limits. Some features vary little around a large mean.
    tests:
      - {generator: drifting, args: {b: 40, d: 8, m: 8, momentum: 0.5, offset: 4000, spread: 0.05}}
      - {generator: drifting, args: {b: 500, d: 16, m: 9, momentum: 0.99, epsilon: 0.001}}
      - {generator: drifting, args: {b: 30, d: 7, m: 256, momentum: 0.9, spread: 6000, uneven: true}}
      - {generator: drifting, args: {b: 19, d: 16, m: 250, momentum: 0.9}}
stress: {generator: tiny, args: {b: 3, d: 2, m: 3}}
solutions:
  - {file: reference.py}
  - {file: by_welford.py}
  - file: updates_at_inference.py
    expect: WA
    hint: The test batch is leaking into the running mean and variance. Inference only reads them.
  - file: own_statistics.py
    expect: WA
    hint: Normalize the test rows with the running mean and variance, not with their own.
  - file: swapped_momentum.py
    expect: WA
    hint: Here the momentum is the share of the old running value that is kept, not the batch's share.
  - file: sample_variance.py
    expect: WA
    hint: The running variance takes in the same variance as the outputs use. Divide by m, not m - 1.
  - file: epsilon_outside.py
    expect: WA
    hint: Add epsilon to the variance before you take the square root, not after.
  - file: one_pass_variance.py
    expect: WA
    groups: {single: AC, running: AC}
    hint: The mean of the squares minus the square of the mean loses its digits when the mean is large.
      Subtract the mean first, then square.
hints:
  - Statistics are taken down the columns of a batch. Each feature has its own mean and variance.
  - Write one function that normalizes rows with given means and variances. Training passes it those of
    the batch, and inference the running ones.
  - Find the mean first, and then the squared distances from it. The shortcut through the mean of the
    squares subtracts two nearly equal numbers.
editorial: |
  Keep $M$ and $V$ for each feature. For a training batch, find each column's $\mu$ and $v$, print the
  rows normalized with them, and update $M$ and $V$. For the test batch, only normalize, with $M$ and
  $V$. Each value is handled a fixed number of times.

  **What the layer does.** Subtracting $\mu$ and dividing by $\sqrt{v + \epsilon}$ gives a column with
  mean 0 and variance $v / (v + \epsilon)$, which is nearly 1. So the outputs have mean $\beta$ and a
  variance near $\gamma^2$, however the layers before it drift.

  **The running values.** Unrolling the update over batches with means $\mu_1, \dots, \mu_b$ gives

  $$M = (1 - p) (\mu_b + p \mu_{b-1} + p^2 \mu_{b-2} + \dots)$$

  This *moving average* remembers about the last $1 / (1 - p)$ batches. The starting value keeps the
  weight $p^b$, which is why inference is poor after a short training.

  **Why inference differs.** With its own statistics, a test batch of one row would always come out as
  $\beta$. Mixing them into $M$ and $V$ is a milder form of the same fault: one row's output would depend
  on the others.

  **Precision.** For values near 4000 the squares are near $10^7$, and a double holds them to about
  $10^{-9}$. A variance of $10^{-4}$, found as a difference of such numbers, has only five right digits.
  Subtracting the mean before squaring avoids the loss.

  Libraries differ in the details. This problem follows Keras. In PyTorch, the momentum is our $1 - p$,
  and the running variance divides by $m - 1$.
