title: Edit Script
difficulty: hard
tags: [dp, strings]
statement: |
  A tool that compares two versions of a text must say what changed, not only how much. Given two
  words $a$ and $b$, find a shortest list of edits that turns $a$ into $b$. There are three kinds:

  - `insert p c` inserts the letter $c$ so that it becomes letter number $p$.
  - `delete p` deletes letter number $p$.
  - `substitute p c` replaces letter number $p$ by $c$.

  The edits are made one after another. Positions count from 1, **in the word as the earlier edits
  have left it**. If that word has $m$ letters, then $p$ is from 1 to $m$, and an insertion may also
  use $m+1$ to add a letter at the end.

  The problem `edit_distance` asks only for the length of this list.
input: Two lines, holding $a$ and $b$.
output: |
  First, a line with $k$, the fewest edits. Then $k$ lines, each with one edit, in the order in
  which they are made. They may work through the word in any direction.
constraints:
  - Each word has from 1 to 1,000 letters, all from `a` to `z`.
limits: {time: 3, memory: 256}
samples:
  - input: "cat\nmouse\n"
    output: |
      5
      substitute 1 m
      substitute 2 o
      substitute 3 u
      insert 4 s
      insert 5 e
    note: The word becomes `mat`, `mot`, `mou`, `mous` and `mouse`.
  - input: "stone\ntones\n"
    output: |
      2
      delete 1
      insert 5 s
    note: |
      The deletion leaves `tone`, so the new last letter is number 5. Working from the right,
      `insert 6 s` and then `delete 1` is right too.
  - input: "same\nsame\n"
    output: 0
    note: Equal words need no edits.
groups:
  - name: small
    points: 40
    note: Words of up to 8 letters.
    tests:
      - {input: "a\nb\n"}
      - {input: "abcdefgh\nh\n"}
      - {input: "z\nabcdefgz\n"}
      - {input: "abcdefgh\na\n"}
      - {input: "abcd\nbadc\n"}
      - {generator: random_pair, args: {length: 8, letters: 3}, count: 6}
  - name: large
    points: 60
    note: No further limits.
    tests:
      - {generator: fixed_lengths, args: {first: 100, second: 70, letters: 4}}
      - {generator: misspelt, args: {length: 100, edits: 15}, count: 2}
      - {generator: fixed_lengths, args: {first: 1000, second: 1, letters: 26}}
      - {generator: fixed_lengths, args: {first: 1, second: 1000, letters: 26}}
      - {generator: fixed_lengths, args: {first: 1000, second: 600, letters: 1}}
      - {generator: fixed_lengths, args: {first: 1000, second: 1000, letters: 2}}
      - {generator: fixed_lengths, args: {first: 1000, second: 1000, letters: 26}}
      - {generator: misspelt, args: {length: 1000, edits: 60}}
stress: {generator: random_pair, args: {length: 8, letters: 3}}
solutions:
  - {file: reference.py}
  - {file: by_numpy.py}
  - file: brute.py
    expect: TLE
    groups: {small: AC}
    hint: The same pairs of prefixes are solved again and again. Store each distance in a table.
  - file: short_border.py
    expect: WA
    hint: Check the last cell of your table's first row and first column. Do the loops reach them?
  - file: stale_positions.py
    expect: WA
    hint: An insertion or a deletion moves all the letters after it. Allow for that in later
      positions, or make the edits from right to left.
  - file: stops_at_border.py
    expect: WA
    hint: Walk back until both words are used up. When one runs out, the rest of the other still
      needs deleting or inserting.
  - file: by_difflib.py
    expect: WA
    hint: Matching the longest common blocks first, as difflib does, does not give the fewest edits.
hints:
  - Start with the table $D(i, j)$ of the fewest edits from the first $i$ letters of $a$ to the
    first $j$ letters of $b$. Keep all its rows.
  - Each cell got its value from the one above, to the left or diagonally before it. Walk back from
    the last cell to $D(0, 0)$. Which edit does each kind of move stand for?
  - The walk meets the edits from right to left. If you print them in that order, no edit moves the
    letters that later ones refer to.
editorial: |
  Let $D(i, j)$ be the fewest edits from the first $i$ letters of $a$ to the first $j$ letters of
  $b$. Then $D(i, 0) = i$ and $D(0, j) = j$. Otherwise $a_i$ is deleted, or $b_j$ is inserted, or
  the two are paired:

  $$D(i, j) = \min(D(i-1, j) + 1, D(i, j-1) + 1, D(i-1, j-1) + [a_i \ne b_j])$$

  where the bracket is 1 if the letters differ and 0 if not. Fill the whole table, then walk back
  from $(n, m)$, the two full lengths. At each cell take any term that equals the minimum:

  - Moving to $(i-1, j)$ deletes letter $i$.
  - Moving to $(i, j-1)$ inserts $b_j$ as letter $i+1$.
  - Moving to $(i-1, j-1)$ substitutes $b_j$ for letter $i$, unless they are equal.

  Make each edit as the walk meets it. At $(i, j)$ the word is then the first $i$ letters of $a$,
  untouched, followed by all of $b$ after its first $j$ letters. So the positions above need no
  correction, and at $(0, 0)$ the word is $b$. Do not stop when only one of $i$ and $j$ is 0. Each
  edit lowers $D$ by exactly 1, so there are $D(n, m)$ of them.

  The table takes $O(nm)$ time and memory, and the walk $O(n + m)$ time.
