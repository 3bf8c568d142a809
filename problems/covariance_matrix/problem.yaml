title: Covariance Matrix
difficulty: easy
tags: [statistics, linear-algebra]
statement: |
  Do students who are good at maths tend to be good at physics? A school has the grades of $n$
  students in $d$ subjects, and $x_{ij}$ is the grade of student $i$ in subject $j$. The *mean* of
  subject $j$ is

  $$m_j = \frac{1}{n} \sum_{i=1}^{n} x_{ij}$$

  and the *sample covariance* of subjects $j$ and $k$ is

  $$C_{jk} = \frac{1}{n-1} \sum_{i=1}^{n} (x_{ij} - m_j)(x_{ik} - m_k)$$

  It is positive when the two grades tend to rise together, and negative when one tends to fall as
  the other rises. $C_{jj}$ is the *sample variance* of subject $j$.

  Find the means and the whole matrix $C$. Some examiners use odd scales, on which all the grades
  are huge and close together.
input: |
  The first line holds $n$ and $d$. Each of the next $n$ lines holds a student's $d$ grades, as
  reals.
output: |
  First, a line with the $d$ means. Then $d$ lines of $d$ reals, where the $k$-th number of line $j$
  is $C_{jk}$.
constraints:
  - $2 \le n \le 3000$
  - $1 \le d \le 20$
  - The grades lie between $-10^6$ and $10^6$.
  - Two grades in the same subject differ by at most 100.
limits: {time: 2, memory: 256}
checker: {tolerance: 1e-6}
samples:
  - input: |
      4 3
      70 60 90
      80 80 70
      90 70 50
      80 70 70
    output: |
      80 70 70
      66.666666667 33.333333333 -133.333333333
      33.333333333 66.666666667 -66.666666667
      -133.333333333 -66.666666667 266.666666667
    note: |
      Less their means, the grades of the first subject are $-10, 0, 10, 0$ and those of the third
      are $20, 0, -20, 0$. The products add up to $-400$, so $C_{13} = -400 / 3$.
  - input: |
      3 1
      999999.1
      999999.2
      999999.3
    output: |
      999999.2
      0.01
    note: |
      The variance is that of 0.1, 0.2 and 0.3. Adding the same amount to every grade moves only
      the mean.
groups:
  - name: small
    points: 30
    note: Up to 30 students and 5 subjects, with grades from 0 to 100.
    tests:
      - {input: "2 1\n0\n100\n"}
      - {input: "3 2\n55 0.1\n55 0.1\n55 0.1\n"}
      - {input: "4 2\n40 40\n40 60\n60 40\n60 60\n"}
      - {input: "3 3\n10 90 7\n35 65 7\n90 10 7\n"}
      - {generator: grades, args: {n: 2, d: 5}}
      - {generator: grades, args: {n: 5, d: 5}}
      - {generator: grades, args: {n: 12, d: 1, decimals: 1}}
      - {generator: grades, args: {n: 30, d: 4, decimals: 2}}
  - name: offset
    points: 40
    note: Up to 100 students and 5 subjects.
    tests:
      - {input: "2 2\n1000000 -1000000\n999999.9 -999999.7\n"}
      - {input: "3 2\n765432.1 1\n765432.1 2\n765432.1 4\n"}
      - {generator: grades, args: {n: 7, d: 2, offset: 999000, width: 5}}
      - {generator: grades, args: {n: 20, d: 3, offset: 999000, width: 1, decimals: 3}}
      - {generator: grades, args: {n: 60, d: 4, offset: 999000, width: 0.1, decimals: 4}}
      - {generator: grades, args: {n: 100, d: 5, offset: 500000, width: 10, decimals: 2}}
  - name: large
    points: 30
    note: No further limits.
    tests:
      - {generator: grades, args: {n: 10, d: 20}}
      - {generator: grades, args: {n: 3000, d: 4, offset: 999000, width: 2, decimals: 3}}
      - {generator: grades, args: {n: 3000, d: 20}}
stress: {generator: tiny, args: {n: 6, d: 3}}
solutions:
  - {file: reference.py}
  - {file: by_welford.py}
  - file: divides_by_n.py
    expect: WA
    hint: Your covariances are too close to zero. The sample covariance divides by n - 1, not by n.
  - file: one_pass.py
    expect: WA
    groups: {small: AC, offset: WA}
    hint: The sum of products and n times the product of the means are huge and nearly equal, so
      their difference is mostly rounding. Subtract the means before you multiply.
  - file: correlation.py
    expect: WA
    hint: That is the correlation matrix. The covariance is not divided by the deviations.
  - file: upper_half.py
    expect: WA
    hint: Half of your matrix is still zero. Copy each entry to its place across the diagonal.
  - file: mean_every_time.py
    expect: TLE
    groups: {small: AC, offset: AC}
    hint: Compute each subject's mean once, not again for every grade.
hints:
  - Find all $d$ means first, and subtract them from the grades.
  - Each entry of $C$ is then the dot product of two columns, divided by $n - 1$.
  - A float holds about 16 digits. If the second sample goes wrong, ask how many of them are left
    for the answer in a sum of squares near $3 \cdot 10^{12}$.
editorial: |
  Make two passes. The first finds the means. The second subtracts them, which gives the *centred*
  table $Y$, and takes the dot product of every pair of columns:

  $$C = \frac{1}{n-1} Y^\top Y$$

  This takes $O(nd^2)$ time. With numpy it is `np.cov(x, rowvar=False)`.

  Why $n - 1$? The grades lie closer to their own mean than to the mean of all possible students.
  On average that makes the sum too small by a factor of $(n-1)/n$, which this divisor undoes.

  For two columns $a$ and $b$ with means $p$ and $q$, multiplying out gives a tempting shortcut that
  needs only one pass:

  $$\sum_i (a_i - p)(b_i - q) = \sum_i a_i b_i - n p q$$

  It is right on paper. But with grades near $10^6$ each product is near $10^{12}$, where floats are
  about $10^{-4}$ apart. The subtraction cancels the leading digits and leaves that error in an
  answer such as 0.01. Centring first works with numbers near $10^6$, where floats are about
  $10^{-10}$ apart.

  If one pass is all you have, use Welford's method. Keep the means $p$ and $q$ of the rows so far,
  and the sum $S$ of centred products. For row number $i$, let $u = a_i - p$ and $v = b_i - q$. Add
  $uv(i-1)/i$ to $S$, then $u/i$ to $p$ and $v/i$ to $q$. Only differences are ever multiplied.
