title: Entropy of a Gaussian
difficulty: easy
tags: [statistics, probability, pca]
statement: |
  *Entropy* measures how unpredictable a quantity is, and so how much you learn by measuring it. For
  a normal (Gaussian) distribution with variance $v$ it is

  $$H = \frac{1}{2} \ln(2 \pi e v)$$

  where $\ln$ is the natural logarithm and $e = 2.71828\dots$ is its base. The wider the
  distribution, the more a measurement tells you. That is why principal component analysis (PCA)
  looks for the directions with the most variance.

  You are given $n$ measurements $x_1, \dots, x_n$. The normal distribution *fitted* to them has
  their mean $m$ and their *population variance* $v$:

  $$m = \frac{1}{n} \sum_{i=1}^{n} x_i$$

  $$v = \frac{1}{n} \sum_{i=1}^{n} (x_i - m)^2$$

  Find its entropy.
input: The first line holds $n$. The second holds the $n$ measurements, as reals.
output: One real, the entropy $H$. It may be negative.
constraints:
  - $2 \le n \le 60000$
  - The measurements lie between $-10^6$ and $10^6$.
  - They are not all equal, and $v \ge 0.01$.
limits: {time: 1, memory: 256}
checker: {tolerance: 1e-6}
samples:
  - input: |
      2
      -1 1
    output: |
      1.418938533
    note: The mean is 0 and the variance is 1, so $H = \ln(2 \pi e) / 2$.
  - input: |
      4
      8 12 12 8
    output: |
      2.112085714
    note: |
      The variance is 4. The values are twice as far from their mean as before, which adds $\ln 2$.
      The mean itself makes no difference.
  - input: |
      3
      0.2 0.4 0.6
    output: |
      -0.393231933
    note: The variance is $0.08 / 3$. A distribution this narrow has a negative entropy.
groups:
  - name: small
    points: 40
    note: Up to 100 measurements, between $-100$ and $100$.
    tests:
      - {input: "2\n0 7\n"}
      - {input: "2\n-100 100\n"}
      - {input: "2\n0 0.2\n"}
      - {input: "2\n-0.242 0.242\n"}
      - {generator: outlier, args: {n: 10, common: 5, rare: 6}}
      - {generator: bell, args: {n: 7, centre: -40, reach: 30, decimals: 0}}
      - {generator: bell, args: {n: 50, centre: 1, reach: 0.5}}
      - {generator: bell, args: {n: 100, centre: 0, reach: 100}}
  - name: offset
    points: 30
    note: Up to 1000 measurements.
    tests:
      - {input: "2\n-1000000 1000000\n"}
      - {input: "3\n999999.1 999999.4 999999.9\n"}
      - {generator: bell, args: {n: 20, centre: -987654, reach: 1}}
      - {generator: bell, args: {n: 1000, centre: 999999, reach: 0.5}}
      - {generator: outlier, args: {n: 500, common: 876543.2, rare: 876548.3}}
  - name: large
    points: 30
    note: No further limits.
    tests:
      - {generator: bell, args: {n: 5000, centre: 0, reach: 1000000}}
      - {generator: bell, args: {n: 60000, centre: 999000, reach: 2}}
stress: {generator: tiny, args: {n: 6}}
solutions:
  - {file: reference.py}
  - {file: by_welford.py}
  - file: sample_variance.py
    expect: WA
    hint: Your entropy is slightly too large. The population variance divides by n, not by n - 1.
  - file: uses_deviation.py
    expect: WA
    hint: The formula takes the variance, not its square root.
  - file: in_bits.py
    expect: WA
    hint: Use the natural logarithm, math.log, not the logarithm to base 2.
  - file: one_pass.py
    expect: WA
    groups: {small: AC, offset: WA}
    hint: The mean of the squares and the square of the mean are huge and nearly equal, so their
      difference is mostly rounding. Subtract the mean before you square.
  - file: mean_every_time.py
    expect: TLE
    groups: {small: AC, offset: AC}
    hint: Compute the mean once, not again for every measurement.
hints:
  - Find the mean, then the variance, then $H$. Python has `math.log`, `math.pi` and `math.e`.
  - Check the divisor if you use a library. `statistics.variance` divides by $n - 1$, and
    `statistics.pvariance` by $n$.
  - The measurements may be huge and close together. Subtract the mean from each before you square.
editorial: |
  Find the mean in one pass and the variance in a second, then apply the formula. That takes $O(n)$
  time. Avoid the shortcut "mean of the squares minus square of the mean": near $10^{12}$ floats are
  about $10^{-4}$ apart, and that error survives into a variance as small as 0.01.

  Where does the formula come from? The entropy of a density $p$ is the average of $-\ln p(x)$ when
  $x$ is drawn from $p$. The normal density is

  $$p(x) = \frac{1}{\sqrt{2 \pi v}} \exp\left(-\frac{(x - m)^2}{2v}\right)$$

  and so

  $$-\ln p(x) = \frac{1}{2} \ln(2 \pi v) + \frac{(x - m)^2}{2v}$$

  The average of $(x - m)^2$ is $v$, so the last term averages $1/2$, which is $\ln(e) / 2$. Adding
  the two logarithms gives $H$. A density can exceed 1, which is how $H$ can be negative.

  $H$ does not depend on the mean, and grows with $v$. Project normally distributed data on a
  direction, and the result is normal again. So the direction with the most variance is the one
  with the most entropy, and it is the first that PCA keeps.
