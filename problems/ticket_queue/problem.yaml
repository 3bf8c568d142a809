title: Ticket Queue
difficulty: medium
tags: [combinatorics, catalan, math]
statement: |
  A ticket costs 50, and the ticket office opens with an empty till. In the queue, $m$ people hold
  a 50 note and $n$ people hold a 100 note. Each buys one ticket, in turn. Whoever pays with a 100
  must get a 50 note as change at once, so the till must hold one from an earlier customer.

  Count the orders of the queue in which the change never runs out, so that everyone is served.
  People with the same note are alike: two orders differ only if some place in the queue has a 50
  in one and a 100 in the other.

  Print the count modulo the prime 1,000,000,007: that is, the remainder after dividing by it.
input: One line, holding $m$ and $n$.
output: One integer, the count modulo 1,000,000,007. It is 0 if no order works.
constraints:
  - $0 \le m, n \le 10^6$
  - $m + n \ge 1$
limits: {time: 3, memory: 512}
samples:
  - input: "2 2\n"
    output: 2
    note: |
      The orders are `50 50 100 100` and `50 100 50 100`. The till may become empty, as long as
      nobody needs change just then.
  - input: "3 1\n"
    output: 3
    note: The one 100 can stand anywhere but first.
  - input: "1 3\n"
    output: 0
    note: Three people need change, and only one 50 note ever comes in.
groups:
  - name: small
    points: 20
    note: $m, n \le 8$
    tests:
      - {input: "1 0\n"}
      - {input: "0 1\n"}
      - {input: "1 1\n"}
      - {input: "3 3\n"}
      - {input: "8 5\n"}
      - {input: "8 8\n"}
      - {input: "2 7\n"}
  - name: medium
    points: 30
    note: $m, n \le 1000$
    tests:
      - {input: "20 20\n"}
      - {input: "1000 1000\n"}
      - {input: "999 1000\n"}
      - {input: "400 900\n"}
      - {generator: enough_change, args: {low: 100, high: 1000}, count: 3}
  - name: large
    points: 50
    note: No further limits.
    tests:
      - {input: "1000000 1000000\n"}
      - {input: "1000000 0\n"}
      - {input: "1000000 2\n"}
      - {input: "0 1000000\n"}
      - {input: "999998 1000000\n"}
      - {generator: enough_change, args: {low: 100000, high: 1000000}, count: 2}
stress: {generator: tiny, args: {high: 80}}
solutions:
  - {file: reference.py}
  - {file: by_rotation.py}
  - file: brute.py
    expect: TLE
    groups: {small: AC, medium: AC}
    hint: A table of m by n cells is too large. Count all the orders, and subtract the bad ones.
  - file: unguarded_formula.py
    expect: WA
    hint: The formula holds only when there are enough 50 notes. What is the answer when n > m?
  - file: distinct_people.py
    expect: WA
    hint: People with the same note are alike. Do not multiply by m! and n!.
  - file: never_empty.py
    expect: WA
    hint: The till may run down to no 50 notes. Only a 100 arriving just then is a failure.
  - file: negative_remainder.py
    expect: WA
    groups: {small: AC}
    hint: The difference of two remainders can be negative. Take the remainder again at the end.
hints:
  - An order works if no front part of the queue has more 100s than 50s. When is that impossible?
  - There are $\binom{m+n}{m}$ orders in all. It is easier to count those that fail.
  - In an order that fails, swap 50s and 100s up to and including the first person who gets no
    change. How many 50s does the queue have now?
  - For $n \le m$ the answer is $\binom{m+n}{m} - \binom{m+n}{m+1}$. Use factorials modulo the prime
    $M$, and divide by $x$ by multiplying by `pow(x, -1, M)`.
editorial: |
  An order works exactly when no front part of the queue has more 100s than 50s. If $n > m$ the
  whole queue breaks that rule, and the answer is 0. From here on, $n \le m$.

  Let $W(i, j)$ count the working orders of $i$ 50s and $j$ 100s. The last person holds one note or
  the other, so $W(i, j) = W(i-1, j) + W(i, j-1)$, with $W(i, 0) = 1$, and 0 wherever $j > i$. This
  table takes $O(mn)$ time, enough for the first two groups.

  For the last, subtract the failing orders from all $\binom{m+n}{m}$. In a failing order, look at
  the people up to and including the first who gets no change. They hold one more 100 than 50s.
  Swap their notes, each 50 for a 100 and each 100 for a 50, and the queue has $m+1$ 50s and $n-1$
  100s. Conversely, in any queue with those totals the 50s end up ahead, so there is a first place
  where they lead by one. Swapping up to there gives the failing order back. The two kinds are
  therefore equally many, and the answer is

  $$\binom{m+n}{m} - \binom{m+n}{m+1}$$

  where the second term is 0 if $n = 0$. For $m = n$ this is the $n$-th Catalan number.

  Compute $\binom{r}{k} = r! / (k! (r-k)!)$ from a table of factorials modulo the prime $M$, in
  $O(m + n)$ time. To divide by $x$, multiply by its inverse `pow(x, -1, M)`, which equals $x^{M-2}$
  modulo $M$. Reduce once more after subtracting, as the first remainder may be the smaller.
