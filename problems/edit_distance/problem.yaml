title: Edit Distance
difficulty: medium
tags: [dp, strings]
statement: |
  A spelling checker ranks its suggestions by how few slips of the finger separate them from what
  was typed. One *edit* of a word does one of three things:

  - inserts a letter anywhere,
  - deletes a letter, or
  - substitutes one letter for another.

  Given two words $a$ and $b$, find the fewest edits that turn $a$ into $b$.
input: Two lines, holding $a$ and $b$.
output: One integer, the fewest edits.
constraints:
  - Each word has from 1 to 1,000 letters, all from `a` to `z`.
limits: {time: 2, memory: 256}
samples:
  - input: "cat\nmouse\n"
    output: 5
    note: The words share no letter. Substitute three letters to get `mou`, then insert two.
  - input: "stone\ntones\n"
    output: 2
    note: Delete the first `s` and insert one at the end. Substitutions alone would take five edits.
groups:
  - name: small
    points: 30
    note: Words of up to 8 letters.
    tests:
      - {input: "a\na\n"}
      - {input: "a\nb\n"}
      - {input: "abcdefgh\nh\n"}
      - {input: "z\nabcdefgz\n"}
      - {input: "abcd\nbadc\n"}
      - {generator: random_pair, args: {length: 8, letters: 3}, count: 7}
  - name: medium
    points: 30
    note: Words of up to 100 letters.
    tests:
      - {generator: random_pair, args: {length: 100, letters: 2}, count: 2}
      - {generator: random_pair, args: {length: 100, letters: 26}, count: 2}
      - {generator: misspelt, args: {length: 100, edits: 15}, count: 2}
  - name: large
    points: 40
    note: No further limits.
    tests:
      - {generator: fixed_lengths, args: {first: 1000, second: 1, letters: 26}}
      - {generator: fixed_lengths, args: {first: 1, second: 1000, letters: 26}}
      - {generator: fixed_lengths, args: {first: 1000, second: 1000, letters: 1}}
      - {generator: fixed_lengths, args: {first: 1000, second: 1000, letters: 2}}
      - {generator: fixed_lengths, args: {first: 1000, second: 1000, letters: 26}}
      - {generator: misspelt, args: {length: 1000, edits: 60}}
stress: {generator: random_pair, args: {length: 12, letters: 3}}
solutions:
  - {file: reference.py}
  - {file: bit_parallel.py}
  - file: brute.py
    expect: TLE
    groups: {small: AC}
    hint: The same pairs of prefixes are solved again and again. Store each result in a table.
  - file: short_border.py
    expect: WA
    hint: Check the last cell of your table's first row and first column. Do the loops reach them?
  - file: no_substitution.py
    expect: WA
    hint: Substituting a letter is one edit, not a deletion and an insertion.
  - file: by_position.py
    expect: WA
    hint: Comparing the words position by position misses that one insertion shifts all that follows.
hints:
  - Look at the last letters of the two words. What can the best list of edits do with them?
  - Let $D(i, j)$ be the distance from the first $i$ letters of $a$ to the first $j$ letters of $b$.
    Express it through shorter prefixes.
  - $D(i, j)$ needs only $D(i-1, j)$, $D(i, j-1)$ and $D(i-1, j-1)$. Start from $D(i, 0) = i$ and
    $D(0, j) = j$, and fill the table row by row.
editorial: |
  Write the words one above the other, with gaps, so that each column is a kept letter, a
  substitution, a deletion or an insertion. Let $D(i, j)$ be the cost of the cheapest such alignment
  of the first $i$ letters of $a$ with the first $j$ letters of $b$.

  Its last column deletes $a_i$, inserts $b_j$, or pairs the two, which is free if they are equal.
  What comes before that column must itself be a cheapest alignment, so

  $$D(i, j) = \min(D(i-1, j) + 1, D(i, j-1) + 1, D(i-1, j-1) + [a_i \ne b_j])$$

  where the bracket is 1 if the letters differ and 0 if not. Against an empty prefix every letter
  costs one edit: $D(i, 0) = i$ and $D(0, j) = j$, up to and including the full lengths $n$ and $m$.

  Plain recursion on this formula takes exponential time, but there are only $(n+1)(m+1)$ different
  pairs. Filling them row by row takes $O(nm)$ time. Each row needs only the one before, so $O(m)$
  memory is enough.
