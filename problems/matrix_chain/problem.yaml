title: Matrix Chain
difficulty: medium
tags: [dp, linear-algebra]
statement: |
  Multiplying a $p \times q$ matrix by a $q \times r$ matrix gives a $p \times r$ matrix, and takes
  $p \cdot q \cdot r$ multiplications of single numbers. Call that count its *cost*.

  You need the product $A_1 A_2 \dots A_n$, where $A_i$ has $d_{i-1}$ rows and $d_i$ columns. The
  matrices must stay in this order, but you choose the brackets: each step replaces two neighbours
  by their product, until one matrix is left. Every choice gives the same result, at very different
  costs.

  Find the smallest possible total cost of the steps.
input: The first line holds $n$. The second holds the $n+1$ integers $d_0, \dots, d_n$.
output: One integer, the smallest total cost. A single matrix costs 0.
constraints:
  - $1 \le n \le 200$
  - $1 \le d_i \le 1000$
limits: {time: 2, memory: 256}
samples:
  - input: "3\n2 10 50 20\n"
    output: 3000
    note: |
      The matrices are $2 \times 10$, $10 \times 50$ and $50 \times 20$. The order $(A_1 A_2) A_3$
      costs $1000 + 2000 = 3000$, and $A_1 (A_2 A_3)$ costs $10000 + 400 = 10400$.
  - input: "4\n5 8 2 9 4\n"
    output: 192
    note: $A_1 A_2$ costs 80 and $A_3 A_4$ costs 72. Multiplying the two results costs 40.
groups:
  - name: small
    points: 40
    note: Up to 10 matrices.
    tests:
      - {input: "1\n7 3\n"}
      - {input: "2\n4 5 6\n"}
      - {input: "3\n2 1 2 3\n"}
      - {input: "3\n9 2 3 4\n"}
      - {input: "5\n1 1 1 1 1 1\n"}
      - {generator: chain, args: {n: 6, low: 1, high: 9}, count: 2}
      - {generator: chain, args: {n: 10, low: 1, high: 100}, count: 3}
      - {generator: chain, args: {n: 10, low: 900, high: 1000}}
  - name: large
    points: 60
    note: No further limits.
    tests:
      - {generator: chain, args: {n: 40, low: 1, high: 1000}}
      - {generator: valley, args: {n: 100}}
      - {generator: alternating, args: {n: 151}}
      - {generator: monotone, args: {n: 200, descending: true}}
      - {generator: chain, args: {n: 200, low: 1, high: 1000}}
      - {generator: chain, args: {n: 200, low: 500, high: 1000}}
      - {generator: chain, args: {n: 200, low: 1000, high: 1000}}
stress: {generator: tiny, args: {n: 7}}
solutions:
  - {file: reference.py}
  - {file: by_numpy.py}
  - file: brute.py
    expect: TLE
    groups: {small: AC}
    hint: The same stretches of the chain are solved again and again. Store each result in a table.
  - file: greedy.py
    expect: WA
    hint: The cheapest step now can leave dear ones for later. Try every place for the last step.
  - file: largest_first.py
    expect: WA
    hint: Removing the largest shared dimension first is not always best. Try every split.
  - file: wrong_fill_order.py
    expect: WA
    hint: Your table is read before it is filled. Solve short stretches before the longer ones.
  - file: small_infinity.py
    expect: WA
    hint: The answer can be near 2 * 10^11. Is the value that your minimum starts from above that?
hints:
  - Think of the last step, not the first. Which two matrices does it multiply, and what sizes do
    they have?
  - The product of $A_i$ to $A_j$ is $d_{i-1} \times d_j$ however it is bracketed. So the two sides
    of the last step can be solved separately.
  - Let $C(i, j)$ be the smallest cost of $A_i \dots A_j$. Try every split, and fill the table from
    short stretches to long ones, starting with $C(i, i) = 0$.
editorial: |
  Let $C(i, j)$ be the smallest cost of the product $A_i \dots A_j$, so that $C(i, i) = 0$. For
  $i < j$, the last step multiplies $A_i \dots A_k$ by $A_{k+1} \dots A_j$, for some $k$ from $i$ to
  $j-1$. These are $d_{i-1} \times d_k$ and $d_k \times d_j$ however they were made, so each should
  be made as cheaply as possible:

  $$C(i, j) = \min_k (C(i, k) + C(k+1, j) + d_{i-1} d_k d_j)$$

  The answer is $C(1, n)$. The number of bracketings is a Catalan number, which grows almost like
  $4^n$, and plain recursion on the formula still makes $3^{n-1}$ calls. But there are only
  $n(n+1)/2$ stretches. Each needs only shorter ones, so fill a table in order of length. That tries
  about $n^3/6$ splits, or 1.3 million for $n = 200$, in $O(n^2)$ memory. The answer can pass
  $10^{11}$, so in C++ use `long long`.

  Taking the cheapest step first does not work. For the dimensions `2 1 2 3` it starts with
  $A_1 A_2$ and pays $4 + 12 = 16$, where the other order pays $6 + 6 = 12$.
