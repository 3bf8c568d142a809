title: Gaussian Kernel
difficulty: easy
tags: [convolution, images, math]
statement: |
  Blurring replaces each pixel of an image with a weighted average of the pixels around it. The
  square table of weights is called the *kernel*. In a Gaussian kernel the centre counts the most,
  and the weights fall with distance, the more slowly the larger the width $\sigma$ is.

  The kernel has an odd *size* $s = 2r + 1$. The cell $i$ rows and $j$ columns from its centre, with
  $-r \le i, j \le r$, has the weight

  $$w(i, j) = \frac{1}{Z} \exp\left(-\frac{i^2 + j^2}{2\sigma^2}\right)$$

  where $\exp(x) = e^x$, and $Z$ makes the $s^2$ weights add up to 1, so that an average neither
  brightens nor darkens the image. Find the kernel.
input: One line with the integer $s$ and the real $\sigma$.
output: |
  $s$ lines of $s$ reals. The lines run from $i = -r$ to $i = r$, and each from $j = -r$ to $j = r$.
constraints:
  - $s$ is odd, and $1 \le s \le 101$.
  - $0.1 \le \sigma \le 50$
limits: {time: 1, memory: 256}
checker: {tolerance: 1e-6}
samples:
  - input: |
      3 1.5
    output: |
      0.094741658 0.118318013 0.094741658
      0.118318013 0.147761316 0.118318013
      0.094741658 0.118318013 0.094741658
    note: |
      The exponential is 1 at the centre, 0.800737 at the four edges and 0.641180 at the four
      corners. These add up to $Z \approx 6.76767$.
  - input: |
      1 2
    output: |
      1
    note: A single weight must be 1, whatever the width.
groups:
  - name: small
    points: 40
    note: Sizes up to 5.
    tests:
      - {input: "1 0.1\n"}
      - {input: "1 50\n"}
      - {input: "3 1\n"}
      - {input: "3 0.1\n"}
      - {input: "3 50\n"}
      - {input: "5 0.8\n"}
      - {input: "5 2\n"}
  - name: medium
    points: 30
    note: Sizes up to 25.
    tests:
      - {input: "7 0.3\n"}
      - {input: "9 1.7\n"}
      - {input: "15 12.345\n"}
      - {input: "25 4\n"}
  - name: large
    points: 30
    note: No further limits.
    tests:
      - {input: "51 8.5\n"}
      - {input: "99 3\n"}
      - {input: "101 0.1\n"}
      - {input: "101 17.25\n"}
      - {input: "101 50\n"}
stress: {generator: tiny, args: {radius: 3}}
solutions:
  - {file: reference.py}
  - {file: by_outer_product.py}
  - file: unnormalized.py
    expect: WA
    hint: Your weights do not add up to 1. Divide each exponential by the sum of them all.
  - file: continuous_constant.py
    expect: WA
    hint: Divide the weights by their own sum. The constant of the continuous Gaussian, 2 pi sigma
      squared, is not the same.
  - file: sigma_not_squared.py
    expect: WA
    hint: The exponent divides by 2 times sigma squared. Sigma is the deviation, not the variance.
  - file: off_centre.py
    expect: WA
    hint: Your kernel is not symmetric. Counting from 0, the centre is at size // 2, not size / 2.
hints:
  - With $r$ = `s // 2`, let $i$ and $j$ run over `range(-r, r + 1)`.
  - You need no formula for $Z$. Fill the table with the exponentials first, then add them up.
editorial: |
  The weights add up to 1 exactly when $Z$ is the sum of the $s^2$ exponentials. So fill the table
  with them, add them up once, and divide each by the sum. That takes $O(s^2)$ time. The centre's
  exponential is 1, so $Z \ge 1$ even when the others are too small for a float and become 0.

  Textbooks divide by $2 \pi \sigma^2$, the integral of the exponential over the whole plane. A
  kernel cuts off the tails and takes only whole-number points, so its sum differs. In the first
  sample that constant is 14.14 while $Z$ is 6.77, and a blur would lose half of the brightness.

  There is a second way. Since $\exp(a + b) = \exp(a) \exp(b)$, the weights factor. Take the $s$
  values $\exp(-i^2 / (2\sigma^2))$ and divide them by their sum to get $g(i)$. Then

  $$w(i, j) = g(i) g(j)$$

  because both sides are proportional to the same exponential, and both add up to 1. This is what
  makes a fast solution to `gaussian_blur` possible.
