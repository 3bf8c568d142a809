title: Lattice Paths
difficulty: medium
tags: [combinatorics, catalan, math]
statement: |
  A town is a grid of $n$ by $n$ square blocks. You walk along its streets from the corner $(0, 0)$
  to the corner $(n, n)$, and each step goes one block right or one block up.

  A canal runs straight along the diagonal between those two corners. You may *touch* it as often as
  you like, but never *cross* it: either every point $(x, y)$ of your path has $y \le x$, or every
  point has $y \ge x$. Count the paths, on both sides together.

  ![The ten paths for n = 3: five below the diagonal and five above it](figures/paths.svg)

  Print the exact count, which can have over 6,000 digits. By default Python refuses to print an
  integer of more than 4,300 digits, and raises a `ValueError`. To lift that limit, start with

  ```python
  import sys

  sys.set_int_max_str_digits(0)
  ```
input: One integer, $n$.
output: One integer, the number of paths, with all of its digits.
constraints:
  - $1 \le n \le 10^4$
limits: {time: 1, memory: 256}
samples:
  - input: "2\n"
    output: 4
    note: |
      With `R` for right and `U` for up, `RRUU` and `RURU` stay below the diagonal, and `UURR` and
      `URUR` stay above it. The other two paths, `RUUR` and `URRU`, cross it at $(1, 1)$.
  - input: "3\n"
    output: 10
    note: |
      Below the diagonal are `RRRUUU`, `RRURUU`, `RRUURU`, `RURRUU` and `RURURU`. Swapping `R` and
      `U` gives the five above it.
groups:
  - name: small
    points: 20
    note: $n \le 10$
    tests:
      - {input: "1\n"}
      - {input: "4\n"}
      - {input: "5\n"}
      - {input: "7\n"}
      - {input: "10\n"}
  - name: medium
    points: 30
    note: $n \le 500$
    tests:
      - {input: "19\n"} # the first count beyond 31 bits
      - {input: "31\n"} # the first that a float cannot hold
      - {input: "36\n"} # the first beyond 64 bits
      - {input: "500\n"}
      - {generator: random_size, args: {low: 50, high: 499}, count: 2}
  - name: large
    points: 50
    note: No further limits.
    tests:
      - {input: "10000\n"}
      - {input: "7151\n"} # the last count that Python prints by default
      - {input: "7152\n"}
      - {generator: random_size, args: {low: 501, high: 7150}}
      - {generator: random_size, args: {low: 7153, high: 9999}}
stress: {generator: random_size, args: {low: 1, high: 60}}
solutions:
  - {file: reference.py}
  - {file: by_ratios.py}
  - file: brute.py
    expect: TLE
    groups: {small: AC, medium: AC}
    hint: A table over the grid adds millions of very long numbers. Look for a closed form.
  - file: one_side.py
    expect: WA
    hint: You have counted one side of the diagonal. There are as many paths on the other.
  - file: digit_limit.py
    expect: RE
    groups: {small: AC, medium: AC}
    hint: The answer has over 4,300 digits. Call sys.set_int_max_str_digits(0) before you print it.
  - file: float_division.py
    expect: WA
    groups: {small: AC}
    hint: Dividing with / gives a float, which keeps only about 16 digits. Divide with // instead.
  - file: never_touching.py
    expect: WA
    hint: A path may touch the diagonal on its way, as long as it goes on along the same side.
hints:
  - The first step decides the side, and the two sides are mirror images. Count one of them.
  - There are $\binom{2n}{n}$ paths in all. Those that do not stay below the diagonal reach the
    line $y = x + 1$.
  - Mirror the rest of such a path in that line, from where it first gets there. Where does it end
    now? `math.comb` gives exact binomials.
editorial: |
  The first step leaves the diagonal, so no path belongs to both sides. Swapping right and up turns
  the paths of one side into those of the other. So count those with $y \le x$, and double that.

  A path is a choice of which $n$ of its $2n$ steps go up, so there are $\binom{2n}{n}$ in all. A
  *bad* one reaches the line $y = x + 1$. From the first point where it does, swap right and up in
  all the steps that follow. This mirrors the rest in that line, so the path now ends at
  $(n-1, n+1)$. Every path to that point has to meet the line, and mirroring it in the same way
  gives a bad path back. So there are $\binom{2n}{n+1}$ bad paths, and one side has

  $$C(n) = \binom{2n}{n} - \binom{2n}{n+1} = \frac{1}{n+1} \binom{2n}{n}$$

  paths. This is the $n$-th Catalan number, and the answer is $2 C(n)$.

  In Python that is `2 * math.comb(2 * n, n) // (n + 1)`. The division is exact, but `/` would round
  the result to a float. For the largest $n$ the answer has 6,015 digits, and from $n = 7152$ on it
  cannot be printed without `sys.set_int_max_str_digits(0)`.

  In a language without long integers, keep an array of digits, start from $C(0) = 1$ and use
  $C(i+1) = C(i) (4i+2) / (i+2)$. That only multiplies and divides by small numbers. Adding up paths
  for every point of the grid works too, but takes $5 \cdot 10^7$ additions of long numbers.
