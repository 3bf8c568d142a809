title: A + B
difficulty: easy
tags: [warm-up, math]
statement: |
  Read two integers $a$ and $b$, and print their sum.

  This problem shows how judging works. Your program is run once for each test. It reads the test
  from standard input, as `input()` does, and writes to standard output, as `print()` does.
  Everything that it prints counts as its answer, so leave out prompts such as `Enter a number:`.
input: One line, holding $a$ and $b$ with a space between them.
output: One integer, the exact value of $a + b$.
constraints:
  - $-10^{18} \le a, b \le 10^{18}$
limits: {time: 1, memory: 256}
samples:
  - input: "1 2\n"
    output: 3
    note: $1 + 2 = 3$. Print the number and nothing else.
  - input: "-7 4\n"
    output: -3
    note: The numbers can be negative, and so can the sum.
groups:
  - name: small
    points: 50
    note: Numbers from -1,000 to 1,000.
    tests:
      - {input: "0 0\n"}
      - {input: "5 -5\n"}
      - {input: "1000 1000\n"}
      - {input: "-1000 -1000\n"}
      - {generator: random_pair, args: {digits: 3}, count: 3}
  - name: large
    points: 50
    note: No further limits.
    tests:
      - {input: "2147483647 1\n"} # one past the largest 32-bit integer
      - {input: "9007199254740992 1\n"} # the first integer that a float cannot hold
      - {input: "1000000000000000000 1000000000000000000\n"}
      - {input: "-1000000000000000000 -1000000000000000000\n"}
      - {input: "1000000000000000000 -999999999999999999\n"}
      - {generator: random_pair, args: {digits: 18}, count: 3}
stress: {generator: any_length, args: {digits: 18}}
solutions:
  - {file: reference.py}
  - {file: long_long.cpp}
  - file: through_float.py
    expect: WA
    groups: {small: AC}
    hint: A float keeps only about 16 digits, and these numbers have up to 19. Read them with int.
  - file: joined_text.py
    expect: WA
    hint: Adding two strings joins them. Convert each one with int before you add.
  - file: two_lines.py
    expect: RE
    hint: Both numbers are on one line. Call input() once, and split what it returns.
hints:
  - "`input()` returns the whole line as a string, and `split()` cuts it at the spaces."
  - Convert each piece with `int`, which is exact at any size. In C++, use `long long`.
editorial: |
  Read the line, split it at the space, convert both pieces to integers and print their sum:

  ```python
  a, b = map(int, input().split())
  print(a + b)
  ```

  The only trap is the type. A `float` has 53 binary digits, so above $2^{53}$, about
  $9 \cdot 10^{15}$, it skips some integers: `float(2**53 + 1)` equals `float(2**53)`. Python's
  `int` grows as needed and is always exact.

  In C++ an `int` usually ends near $2 \cdot 10^9$. A `long long` reaches beyond $9 \cdot 10^{18}$,
  which is enough for the largest sum, $2 \cdot 10^{18}$.
