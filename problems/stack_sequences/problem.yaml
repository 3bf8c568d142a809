title: Stack Sequences
difficulty: medium
tags: [combinatorics, catalan, math]
statement: |
  A *stack* is a pile: a *push* puts a number on top, and a *pop* takes the top number off.

  Starting with an empty stack, you push the numbers $1, 2, \ldots, n$ in that order. You may pop
  whenever the stack is not empty, and in the end every number must have been popped. The order in
  which the numbers come off is a *pop order*. For example, push, push, pop, push, pop, pop gives
  the pop order `2 3 1`.

  For each of $q$ values of $n$, count the different pop orders. The counts are huge, so print
  them modulo the prime 1,000,000,007: that is, print the remainder after dividing by it.
input: The first line holds $q$. The second holds the $q$ values of $n$, separated by spaces.
output: $q$ lines, each with the count for one value of $n$, in the order of the input.
constraints:
  - $1 \le q \le 10^4$
  - $1 \le n \le 10^6$
limits: {time: 3, memory: 512}
samples:
  - input: "3\n1 2 3\n"
    output: "1\n2\n5\n"
    note: |
      For $n = 3$ the pop orders are `1 2 3`, `1 3 2`, `2 1 3`, `2 3 1` and `3 2 1`. The order
      `3 1 2` is impossible: once 3 is popped, 2 lies on top of 1.
  - input: "2\n20 4\n"
    output: "564120378\n14\n"
    note: For $n = 20$ there are 6,564,120,420 pop orders, which leaves the remainder 564,120,378.
groups:
  - name: small
    points: 20
    note: $q \le 10$ and $n \le 10$.
    tests:
      - {input: "1\n1\n"}
      - {input: "1\n10\n"}
      - {input: "5\n7 2 7 1 2\n"}
      - {generator: descending, args: {q: 10, high: 10}}
      - {generator: random_values, args: {q: 8, low: 1, high: 10}, count: 2}
  - name: medium
    points: 30
    note: $q \le 1000$ and $n \le 1000$.
    tests:
      - {input: "4\n16 17 19 20\n"} # where the binomial, then the count, passes the modulus
      - {input: "1\n1000\n"}
      - {generator: random_values, args: {q: 30, low: 1, high: 100}}
      - {generator: random_values, args: {q: 1000, low: 1, high: 1000}}
      - {generator: descending, args: {q: 1000, high: 1000}}
  - name: large
    points: 50
    note: No further limits.
    tests:
      - {generator: random_values, args: {q: 10000, low: 1, high: 1000000}}
      - {generator: random_values, args: {q: 100, low: 1001, high: 20000}}
      - {generator: descending, args: {q: 10000, high: 1000000}}
      - {input: "3\n1000000 1 1000000\n"}
stress: {generator: tiny, args: {q: 4, high: 30}}
solutions:
  - {file: reference.py}
  - {file: by_ratios.py}
  - file: brute.py
    expect: TLE
    groups: {small: AC, medium: AC}
    hint: The recurrence takes n steps for each of n values. Use a closed form with factorials.
  - file: shifted_recurrence.py
    expect: WA
    hint: Pair C(i) with C(n-1-i), not C(n-i). The number that splits the rest is in neither part.
  - file: divided_remainder.py
    expect: WA
    groups: {small: AC}
    hint: A remainder cannot be divided with //. Multiply by the modular inverse, pow(x, -1, M).
  - file: every_permutation.py
    expect: WA
    hint: Not every permutation is a pop order. Try to get 3 1 2 from the stack.
hints:
  - Suppose that exactly $i$ numbers are popped before the number 1. Which are they, and which come
    after it?
  - That gives a recurrence for the *Catalan numbers*, fast enough for $n \le 1000$. To go further,
    count the strings of $n$ pushes and $n$ pops that never pop an empty stack.
  - The count is $(2n)! / (n! (n+1)!)$. Compute the factorials modulo the prime $M$ once, for all
    the queries. To divide by $x$, multiply by `pow(x, -1, M)`.
editorial: |
  Call the count $C(n)$, with $C(0) = 1$. The number 1 lies at the bottom of the stack until it is
  popped. If $i$ numbers come off before it, they are $2, \ldots, i+1$, in any of $C(i)$ orders.
  Then the stack is empty, and the other $n-1-i$ numbers start afresh. So

  $$C(n) = \sum_{i=0}^{n-1} C(i) C(n-1-i)$$

  These are the Catalan numbers 1, 1, 2, 5, 14, 42 and so on. The two sizes add up to $n-1$, as the
  number 1 is in neither part. The recurrence takes $O(n^2)$ time, too much for the large group.

  For a closed form, note that each pop order comes from exactly one string of $n$ pushes and $n$
  pops. There are $\binom{2n}{n}$ such strings, but the *bad* ones pop an empty stack. In a bad
  string, find the first such pop, and swap pushes and pops everywhere after it. The result has
  $n-1$ pushes and $n+1$ pops. Every string with those totals pops an empty stack somewhere, so the
  swap can be undone, and there are exactly $\binom{2n}{n+1}$ bad strings. Hence

  $$C(n) = \binom{2n}{n} - \binom{2n}{n+1} = \frac{(2n)!}{n! (n+1)!}$$

  Tabulate the factorials modulo the prime $M$, up to twice the largest $n$. Remainders cannot be
  divided directly. Instead, multiply by the *inverse* of the divisor $x$, the number $y$ for which
  $xy$ leaves the remainder 1. It is `pow(x, -1, M)`, or $x^{M-2}$ by Fermat's little theorem, and
  it exists because every factor of $x$ is below $M$. In all this takes $O(n + q \log M)$ time.
