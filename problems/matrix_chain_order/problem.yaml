title: Matrix Chain Order
difficulty: medium
tags: [dp, linear-algebra]
statement: |
  Multiplying a $p \times q$ matrix by a $q \times r$ matrix gives a $p \times r$ matrix, and takes
  $p \cdot q \cdot r$ multiplications of single numbers. Call that count its *cost*.

  You need the product $A_1 A_2 \dots A_n$, where $A_i$ has $d_{i-1}$ rows and $d_i$ columns. The
  matrices must stay in this order, but you choose the brackets: each step replaces two neighbours
  by their product, until one matrix is left.

  The problem `matrix_chain` asks for the smallest total cost of the steps. Here, find a bracketing
  that has that cost.
input: The first line holds $n$. The second holds the $n+1$ integers $d_0, \dots, d_n$.
output: |
  One line with a cheapest bracketing, written like this:

  - A single matrix is its name, from `A1` onwards, with no brackets of its own.
  - A product is `(`, its left factor, its right factor, and `)`.

  So there are exactly $n-1$ pairs of brackets, one for each step, the last included. Spaces between
  names and brackets are optional: `((A1 A2) A3)` and `((A1A2)A3)` are the same. Do not print the
  cost.
constraints:
  - $1 \le n \le 200$
  - $1 \le d_i \le 1000$
limits: {time: 2, memory: 256}
samples:
  - input: "3\n2 10 50 20\n"
    output: "((A1 A2) A3)\n"
    note: |
      The matrices are $2 \times 10$, $10 \times 50$ and $50 \times 20$. This order costs
      $1000 + 2000 = 3000$, and `(A1 (A2 A3))` costs $10000 + 400 = 10400$.
  - input: "4\n3 3 3 3 3\n"
    output: "((A1 A2) (A3 A4))\n"
    note: Every step costs 27, so all five bracketings cost 81, and any of them is right.
  - input: "1\n7 3\n"
    output: "A1\n"
    note: There is nothing to multiply, so there are no brackets.
groups:
  - name: small
    points: 40
    note: Up to 10 matrices.
    tests:
      - {input: "2\n4 5 6\n"}
      - {input: "3\n2 1 2 3\n"}
      - {input: "4\n5 8 2 9 4\n"}
      - {input: "6\n2 5 2 5 2 5 2\n"}
      - {generator: chain, args: {n: 6, low: 1, high: 9}, count: 2}
      - {generator: chain, args: {n: 10, low: 1, high: 100}, count: 3}
      - {generator: chain, args: {n: 10, low: 900, high: 1000}}
  - name: large
    points: 60
    note: No further limits.
    tests:
      - {generator: chain, args: {n: 60, low: 1, high: 3}}
      - {generator: valley, args: {n: 100}}
      - {generator: alternating, args: {n: 151}}
      - {generator: monotone, args: {n: 200, descending: false}}
      - {generator: monotone, args: {n: 200, descending: true}}
      - {generator: chain, args: {n: 200, low: 1, high: 1000}}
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
  - file: last_split.py
    expect: WA
    hint: Record a split only when it improves the cost. Otherwise the last one tried is kept.
  - file: no_outer_brackets.py
    expect: WA
    hint: The last step needs its brackets too, as in ((A1 A2) A3).
hints:
  - First find the smallest cost of every stretch $A_i \dots A_j$, by trying each place $k$ where
    its last step could split it.
  - Keep a second table with the $k$ that gave each stretch its smallest cost.
  - To write a stretch, look up its $k$, write the two sides by recursion, and put brackets around
    them. A stretch of one matrix is just its name.
editorial: |
  Let $C(i, j)$ be the smallest cost of the product $A_i \dots A_j$, so that $C(i, i) = 0$. For
  $i < j$, the last step multiplies $A_i \dots A_k$ by $A_{k+1} \dots A_j$, for some $k$ from $i$ to
  $j-1$. The sizes of these two do not depend on how they were made, so

  $$C(i, j) = \min_k (C(i, k) + C(k+1, j) + d_{i-1} d_k d_j)$$

  Fill the table from short stretches to long ones, and beside each minimum store a split $S(i, j)$
  that reaches it. Among equal splits any will do, since each leads to the same total.

  The splits describe a binary tree whose leaves are the matrices. Its root cuts the chain after
  $k = S(1, n)$, the left child cuts its part after $S(1, k)$, and so on. Write it by recursion: a
  leaf is its name, and any other node is `(`, the left side, the right side and `)`. The recursion
  is at most $n$ calls deep.

  The tables take $O(n^3)$ time and $O(n^2)$ memory, and writing visits only $2n-1$ nodes. The same
  idea recovers the choices of most dynamic programs: store the winning choice with each value, and
  follow the choices back from the whole problem.
