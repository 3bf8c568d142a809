title: Gaussian Blur
difficulty: medium
tags: [convolution, images]
statement: |
  Blurring replaces each pixel with a weighted average of the pixels around it. For an odd *size*
  $s = 2r + 1$ and a width $\sigma$, the pixel $i$ rows and $j$ columns away, with $-r \le i, j \le r$,
  has the weight

  $$K(i, j) = \frac{1}{Z} \exp\left(-\frac{i^2 + j^2}{2\sigma^2}\right)$$

  where $Z$ makes the $s^2$ weights add up to 1. Each colour channel is blurred on its own.

  Near an edge the square reaches outside the image. The *border* mode says what lies there, shown here
  for a row `a b c d`. Columns are extended in the same way, and so the corners are filled too.

  | Border | Extended row | Default in |
  |---|---|---|
  | `zero` | `0 0 [a b c d] 0 0` | TensorFlow's SAME |
  | `reflect` | `b a [a b c d] d c` | SciPy |
  | `mirror` | `c b [a b c d] c b` | OpenCV |

  In `numpy.pad`, these are called `constant`, `symmetric` and `reflect`.

  The weights are the same everywhere, so `zero` darkens the edges.

  ![A house, and its blur with the zero border (dark edges) and the mirror border](figures/borders.png)

  Blur the given image.
input: |
  The first line holds the height $h$, the width $w$, the number of channels $c$, the size $s$, the real
  $\sigma$ and the border mode. Each of the next $h$ lines holds a row as $w \cdot c$ integers, with the
  channels interleaved: all those of the first pixel, then all those of the second, and so on.
output: $h$ lines of $w \cdot c$ reals, laid out like the input. Do not round them to integers.
constraints:
  - $1 \le h, w \le 128$, and $c$ is 1 or 3.
  - $s$ is odd, $1 \le s \le 101$, and $r < \min(h, w)$.
  - $0.1 \le \sigma \le 50$
  - Pixel values are from 0 to 255.
limits: {time: 4, memory: 256}
checker: {tolerance: 1e-6}
samples:
  - input: |
      3 3 1 3 1.5 zero
      0 0 0
      0 100 0
      0 0 0
    output: |
      9.474165821 11.831801270 9.474165821
      11.831801270 14.776131635 11.831801270
      9.474165821 11.831801270 9.474165821
    note: One bright pixel spreads into a copy of the weights, here 100 times as large.
  - input: |
      2 2 3 3 1 reflect
      255 0 10 0 0 10
      0 0 10 0 0 10
    output: |
      134.378974 0 10 50.733528 0 10
      50.733528 0 10 19.153970 0 10
    note: |
      The red of the first pixel spreads to its neighbours. Green stays 0 and blue stays 10, because
      channels do not mix.
groups:
  - name: zero
    points: 20
    note: Images of up to 12 by 12 with one channel and the `zero` border.
    tests:
      - {input: "1 1 1 1 0.1 zero\n255\n"}
      - {generator: noise, args: {h: 2, w: 5, c: 1, size: 3, sigma: 0.8, border: zero}}
      - {generator: noise, args: {h: 7, w: 4, c: 1, size: 7, sigma: 2, border: zero}}
      - {generator: shapes, args: {h: 12, w: 12, c: 1, size: 5, sigma: 1.1, border: zero}}
  - name: borders
    points: 40
    note: Images of up to 24 by 24.
    tests:
      - {generator: noise, args: {h: 1, w: 6, c: 3, size: 1, sigma: 3, border: mirror}}
      - {generator: noise, args: {h: 2, w: 2, c: 1, size: 3, sigma: 1, border: mirror}}
      - {generator: noise, args: {h: 5, w: 8, c: 1, size: 9, sigma: 50, border: reflect}}
      - {generator: noise, args: {h: 8, w: 5, c: 3, size: 9, sigma: 2.5, border: mirror}}
      - {generator: noise, args: {h: 6, w: 6, c: 3, size: 11, sigma: 0.1, border: reflect}}
      - {generator: shapes, args: {h: 16, w: 24, c: 3, size: 7, sigma: 1.5, border: zero}}
      - {generator: shapes, args: {h: 24, w: 20, c: 3, size: 9, sigma: 2, border: reflect}}
  - name: large
    points: 40
    note: No further limits.
    tests:
      - {generator: shapes, args: {h: 96, w: 128, c: 3, size: 13, sigma: 2, border: reflect}}
      - {generator: shapes, args: {h: 96, w: 128, c: 1, size: 31, sigma: 5, border: zero}}
      - {generator: noise, args: {h: 128, w: 51, c: 3, size: 101, sigma: 40, border: reflect}}
      - {generator: shapes, args: {h: 128, w: 128, c: 3, size: 101, sigma: 17.5, border: mirror}}
stress: {generator: tiny, args: {side: 4}}
solutions:
  - {file: reference.py}
  - {file: by_fft.py}
  - file: brute.py
    expect: TLE
    groups: {zero: AC, borders: AC}
    hint: The weights factor into a row part and a column part. Blur the rows, then the columns.
  - file: unnormalized.py
    expect: WA
    hint: Divide the weights by their own sum. The constant of the continuous Gaussian is not the same.
  - file: swapped_borders.py
    expect: WA
    groups: {zero: AC}
    hint: Your borders are swapped. Here "reflect" repeats the edge pixel, and "mirror" does not.
  - file: mixed_channels.py
    expect: WA
    groups: {zero: AC}
    hint: Channels are bleeding into each other. The next pixel of a channel is c values away, not 1.
hints:
  - Write one function that maps an index outside the image to the one inside, for each border mode.
  - $\exp(a + b) = \exp(a) \exp(b)$. What does that say about $K(i, j)$?
  - Blur every row with $s$ weights, then blur every column of the result with the same weights.
    That is $2s$ steps for a pixel instead of $s^2$.
editorial: |
  Summing $s^2$ terms for every value takes up to $128 \cdot 128 \cdot 3 \cdot 101^2 \approx 5 \cdot 10^8$
  steps. But the weights factor. With

  $$g(i) = \frac{\exp(-i^2 / (2\sigma^2))}{\sum_{t=-r}^{r} \exp(-t^2 / (2\sigma^2))}$$

  we have $K(i, j) = g(i) g(j)$, since both sides are proportional to the same exponential and both add
  up to 1. So the blurred value of the image $p$ at $(y, x)$ is

  $$\sum_i g(i) \left(\sum_j g(j) p(y + i, x + j)\right)$$

  The inner sum blurs a row, and does not depend on which $y$ asks for it. Compute it once for every
  pixel, then blur the columns of that result. This takes $O(hwcs)$ time, about $10^7$ steps.

  Every border mode treats rows and columns independently, so the two passes give exactly the
  two-dimensional result. For a line of length $m$, `reflect` maps an index $t < 0$ to $-t - 1$ and
  $t \ge m$ to $2m - 1 - t$, while `mirror` maps them to $-t$ and $2m - 2 - t$. As $r < m$, one
  reflection is always enough.
