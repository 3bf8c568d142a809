title: Bracket Sequences
difficulty: hard
tags: [combinatorics, catalan, strings]
statement: |
  A string of `(` and `)` is *balanced* if it has equally many of each and, reading from the left,
  the closing brackets never outnumber the opening ones. So `(())()` is balanced, while `())(` and
  `(()` are not.

  Someone has started to type a balanced string of $n$ pairs, that is, of $2n$ brackets. Given the
  *prefix* typed so far, count the balanced strings of $n$ pairs that begin with it. The prefix may
  be a whole string already, and it may hold a slip that makes it impossible to finish.

  Print the count modulo the prime 1,000,000,007: that is, the remainder after dividing by it.
input: The first line holds $n$. The second holds the prefix.
output: One integer, the count modulo 1,000,000,007. It is 0 if the prefix is impossible to finish.
constraints:
  - $1 \le n \le 5 \cdot 10^5$
  - The prefix has from 1 to $2n$ characters, each `(` or `)`.
limits: {time: 2, memory: 256}
samples:
  - input: "3\n(\n"
    output: 5
    note: |
      Every balanced string begins with `(`, so all five count: `((()))`, `(()())`, `(())()`,
      `()(())` and `()()()`.
  - input: "3\n(()\n"
    output: 2
    note: The strings are `(()())` and `(())()`.
  - input: "3\n())(\n"
    output: 0
    note: The third bracket has nothing to close, and nothing typed later can mend that.
groups:
  - name: small
    points: 20
    note: $n \le 8$
    tests:
      - {input: "1\n(\n"}
      - {input: "1\n)\n"}
      - {input: "4\n(())()()\n"}
      - {input: "4\n((((\n"}
      - {input: "3\n((((\n"}
      - {input: "2\n((((\n"}
      - {input: "4\n())((\n"}
      - {input: "8\n()()\n"}
      - {generator: possible, args: {n: 8, length: 5}}
  - name: medium
    points: 30
    note: $n \le 1000$
    tests:
      - {input: "1000\n(\n"}
      - {generator: possible, args: {n: 40, length: 15}}
      - {generator: possible, args: {n: 1000, length: 300}}
      - {generator: possible, args: {n: 999, length: 1901}}
      - {generator: hidden_slip, args: {n: 1000, pairs: 200}}
      - {generator: nested, args: {n: 1000, opening: 1001, closing: 500}}
  - name: large
    points: 50
    note: No further limits.
    tests:
      - {input: "500000\n(\n"}
      - {generator: possible, args: {n: 500000, length: 1001}}
      - {generator: possible, args: {n: 456789, length: 200000}}
      - {generator: hidden_slip, args: {n: 500000, pairs: 20000}}
      - {generator: nested, args: {n: 500000, opening: 250000, closing: 3}}
      - {generator: nested, args: {n: 500000, opening: 500000, closing: 500000}}
      - {generator: nested, args: {n: 500000, opening: 500001, closing: 0}}
stress: {generator: tiny, args: {pairs: 7}}
solutions:
  - {file: reference.py}
  - {file: by_rotation.py}
  - file: brute.py
    expect: TLE
    groups: {small: AC, medium: AC}
    hint: A table of lengths and depths is too large here. Count the endings with two binomials.
  - file: final_depth_only.py
    expect: WA
    hint: Check the depth after every bracket of the prefix. It can dip below zero and recover.
  - file: any_ending.py
    expect: WA
    hint: Some ways to arrange the remaining brackets close one that is not open. Subtract those.
  - file: closes_first.py
    expect: WA
    hint: The open brackets need not all be closed at once. New pairs can start inside them.
  - file: too_many_open.py
    expect: RE
    hint: The prefix can hold more than n opening brackets. Then no string begins with it.
hints:
  - The *depth* is the number of `(` so far less the number of `)`. Which prefixes are impossible?
    For the others, what do you need to remember?
  - Say that $a$ opening and $b$ closing brackets remain. Count all their arrangements, then
    subtract those in which the depth reaches $-1$.
  - In a bad arrangement, flip every bracket after the first one that reaches depth $-1$. How many
    closing brackets does the result always have?
  - The answer is $\binom{a+b}{b} - \binom{a+b}{b+1}$. Use factorials modulo the prime $M$, and
    divide by $x$ by multiplying by `pow(x, -1, M)`.
editorial: |
  Follow the *depth*, the number of `(` less the number of `)`, along the prefix. If it is ever
  negative, or if there are more than $n$ opening brackets, the answer is 0. Otherwise $a$ opening
  and $b$ closing brackets remain to be typed, and the depth is $b - a$.

  A table of the number of ways to reach each depth at each length takes $O(n^2)$ time, enough for
  the first two groups. For the last, count directly. The remaining brackets have $\binom{a+b}{b}$
  arrangements. All end at depth 0, but the *bad* ones reach depth $-1$ on the way.

  In a bad arrangement, flip every bracket after the first one that reaches depth $-1$. That part
  used to climb from $-1$ to 0, so it had one more `(` than `)`. Now it has one more `)`, and the
  whole has $a-1$ opening and $b+1$ closing brackets. Conversely, any arrangement with those totals
  ends at depth $-2$, so it passes $-1$, and the same flip turns it back into a bad one. This
  *reflection* pairs the two kinds off, so the answer is

  $$\binom{a+b}{b} - \binom{a+b}{b+1}$$

  where the second term is 0 if $a = 0$. The prefix `(` gives the $n$-th Catalan number.

  Compute $\binom{r}{k} = r! / (k! (r-k)!)$ from a table of factorials modulo the prime $M$. To
  divide by $x$, multiply by its inverse `pow(x, -1, M)`, which equals $x^{M-2}$ modulo $M$. This
  takes $O(n)$ time. Exact binomials would have up to 300,000 digits, and are far slower.
