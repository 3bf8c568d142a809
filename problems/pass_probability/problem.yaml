title: Pass Probability
difficulty: medium
tags: [probability, dp]
statement: |
  An exam has $n$ questions, and you pass if you get *at least* $k$ of them right. You get question
  $i$ right with probability $p_i$. The questions are independent: how you do on some of them does
  not change your chances on the others.

  Find the probability that you pass.
input: The first line holds the integers $n$ and $k$. The second holds the reals $p_1, \ldots, p_n$.
output: One real from 0 to 1, the probability of $k$ or more right answers.
constraints:
  - $1 \le n \le 1000$
  - $0 \le k \le n$
  - $0 \le p_i \le 1$, with at most 6 decimals.
limits: {time: 2, memory: 256}
checker: {tolerance: 1e-6}
samples:
  - input: "3 2\n0.5 0.8 0.9\n"
    output: "0.850000000000\n"
    note: |
      All three are right with probability $0.5 \cdot 0.8 \cdot 0.9 = 0.36$. The chances that only
      the first, only the second or only the third is wrong are 0.36, 0.09 and 0.04. These four
      cases add up to 0.85.
  - input: "100 60\n\
      0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 \
      0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 \
      0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 \
      0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 \
      0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6 0.6\n"
    output: "0.543294485882\n"
    note: |
      Each of 100 questions has the chance 0.6. You get 60 right on average, yet you reach that
      mark only a little more than half the time.
groups:
  - name: small
    points: 30
    note: $n \le 12$
    tests:
      - {input: "1 1\n0.3\n"}
      - {input: "1 0\n0\n"}
      - {input: "4 4\n0.9 0.8 0.7 0.6\n"}
      - {input: "4 1\n0.1 0.2 0.3 0.4\n"}
      - {input: "5 3\n1 0 1 0 1\n"}
      - {input: "5 4\n1 0 1 0 0.5\n"}
      - {generator: near_average, args: {n: 12, low: 0, high: 1, above: 0}, count: 2}
  - name: equal
    points: 20
    note: All the probabilities are equal.
    tests:
      - {generator: equal, args: {n: 50, k: 15, p: 0.25}}
      - {generator: equal, args: {n: 1000, k: 500, p: 0.5}}
      - {generator: equal, args: {n: 1000, k: 1000, p: 0.999}}
      - {generator: equal, args: {n: 1000, k: 1, p: 0.000001}}
      - {generator: equal, args: {n: 1000, k: 1000, p: 1}}
  - name: large
    points: 50
    note: No further limits.
    tests:
      - {generator: near_average, args: {n: 1000, low: 0, high: 1, above: 0}}
      - {generator: near_average, args: {n: 100, low: 0, high: 1, above: 2}}
      - {generator: near_average, args: {n: 999, low: 0.2, high: 0.9, above: -25}}
      - {generator: near_average, args: {n: 1000, low: 0, high: 1, above: 40}}
      - {generator: near_average, args: {n: 1000, low: 0, high: 0.01, above: 1}}
      - {generator: near_average, args: {n: 1000, low: 0.99, high: 1, above: 1}}
      - {generator: near_average, args: {n: 1000, low: 0, high: 1, above: 400}}
stress: {generator: tiny, args: {questions: 7}}
solutions:
  - {file: reference.py}
  - {file: by_fft.py}
  - file: brute.py
    expect: TLE
    groups: {small: AC, equal: AC}
    hint: There are too many outcomes to list. Keep only the chance of each number of right answers.
  - file: up_to_k.py
    expect: WA
    hint: At least k means the counts from k to n. You have added up those from 1 to k.
  - file: more_than_k.py
    expect: WA
    hint: Exactly k right answers is a pass too.
  - file: average_chance.py
    expect: WA
    groups: {equal: AC}
    hint: The binomial formula needs equal probabilities. Their average gives the wrong spread.
  - file: overwritten_row.py
    expect: WA
    hint: Updating one list from left to right counts a question twice. Go from right to left.
hints:
  - After some of the questions, does it matter which ones you got right, or only how many?
  - Let $P(i, j)$ be the chance of exactly $j$ right answers to the first $i$ questions. In which
    two ways can that come about?
  - $P(i, j) = P(i-1, j) (1 - p_i) + P(i-1, j-1) p_i$. Start from $P(0, 0) = 1$, and add up the
    last row from $k$ to $n$.
editorial: |
  There are $2^n$ outcomes, but passing depends only on the number of right answers. Let $P(i, j)$
  be the chance of exactly $j$ right answers to the first $i$ questions. Before any question,
  $P(0, 0) = 1$ and every other count has the chance 0.

  To have $j$ after question $i$, you either had $j$ and got it wrong, or had $j-1$ and got it
  right. The two cases exclude each other, so their chances add. The question is independent of the
  earlier ones, so within each case the chances multiply:

  $$P(i, j) = P(i-1, j) (1 - p_i) + P(i-1, j-1) p_i$$

  The answer is $P(n, k) + P(n, k+1) + \ldots + P(n, n)$. This takes $O(n^2)$ time and, as each row
  needs only the one before, $O(n)$ memory. If you update a single row in place, go from high $j$ to
  low, so that $P(i-1, j-1)$ is still there when you need it. No term is negative, so nothing
  cancels and rounding errors stay tiny.

  The last row is called the *Poisson binomial* distribution. If every $p_i$ is the same $p$, it is
  the binomial distribution, $P(n, j) = \binom{n}{j} p^j (1-p)^{n-j}$. Putting the average of unequal
  chances into that formula gives the right mean but too wide a spread: with the chances 0 and 1 you
  always get exactly one answer right, and with 0.5 and 0.5 only half the time.
