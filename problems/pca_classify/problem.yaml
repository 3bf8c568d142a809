title: Recognizing Digits with PCA
difficulty: hard
tags: [pca, linear-algebra, images]
statement: |
  A simple way to read a digit is to find the most similar image whose digit is known. Principal
  component analysis (PCA) first reduces each image to $k$ numbers, which makes the search quicker and
  leaves out much of the noise.

  An image has $s$ by $s$ grey pixels, written row after row as a vector of $d = s^2$ numbers. You are
  given $n$ *training* images $x_1, \dots, x_n$, each with a *label*, and $q$ *test* images without one.

  Let $\mu$ be the mean of the training images, and $y_i = x_i - \mu$. Their *covariance* is the
  $d \times d$ matrix

  $$C = \frac{1}{n-1} \sum_{i=1}^{n} y_i y_i^\top$$

  It has eigenvalues $\lambda_1 \ge \dots \ge \lambda_d \ge 0$. The *components* $v_1, \dots, v_k$ are
  vectors of length 1, at right angles to each other, with $C v_j = \lambda_j v_j$. The test images play
  no part in $\mu$ or $C$.

  The *code* of any image $x$, training or test, is the list of the $k$ dot products
  $(x - \mu) \cdot v_j$. The *distance* between two codes is the square root of the sum of their $k$
  squared differences.

  Give each test image the label of its *nearest neighbour*: the training image whose code is at the
  least distance from its own. Under the constraints, every choice of components gives the same answer.
input: |
  The first line holds $n$, $q$, $s$ and $k$. Each of the next $n$ lines holds a label and then the $d$
  pixels of a training image. Each of the last $q$ lines holds the $d$ pixels of a test image.
output: |
  $q$ lines, each with the label of a test image's nearest neighbour. Print it even if it is the wrong digit.
constraints:
  - $2 \le n \le 500$, $1 \le q \le 200$ and $1 \le s \le 8$
  - $1 \le k \le \min(d, 10)$
  - Labels are integers from 0 to 9, and pixels are integers from 0 to 255.
  - The training images are not all the same, and $\lambda_k \ge 0.001 \lambda_1$.
  - 'There is a gap after the last component: if $k < d$, then $\lambda_{k+1} \le 0.8 \lambda_k$.'
  - 'There are no ties: for each test image, every training image whose label differs from the
    answer is at least 0.01 farther away than the nearest neighbour.'
limits: {time: 3, memory: 256}
samples:
  - input: |
      2 2 2 1
      1 9 0 9 0
      7 9 9 0 0
      8 1 7 0
      5 6 2 3
    output: |
      1
      7
    note: |
      The training images differ only along $v_1 = (0, 1, -1, 0) / \sqrt{2}$, and their codes are about
      $-6.36$ and $6.36$. The test images have the codes $-4.24$ and $2.83$.
  - input: |
      3 1 2 1
      3 0 0 0 0
      5 4 4 6 0
      8 8 8 0 0
      3 3 0 0
    output: |
      5
    note: |
      Pixel by pixel, the test image is nearest to the one labelled 3. But the only component is
      $(1, 1, 0, 0) / \sqrt{2}$, which ignores the bottom row. The training codes are about $-5.66$, $0$
      and $5.66$, and the test image's is $-1.41$.
# The digits have a gap only at some k, so a change of args may need another k.
groups:
  - name: tiny
    points: 20
    note: Up to 20 training images of up to 3 by 3 pixels.
    tests:
      - {input: "2 4 1 1\n9 0\n0 255\n0\n127\n128\n255\n"}
      - {input: "3 2 2 1\n4 7 7 7 7\n4 7 7 7 7\n2 0 1 0 1\n7 7 7 7\n0 0 0 0\n"}
      - {input: "4 2 2 2\n1 9 5 5 5\n2 1 5 5 5\n3 5 9 5 5\n4 5 1 5 5\n7 4 0 255\n4 8 255 0\n"}
      - {generator: scattered, args: {n: 10, q: 10, side: 2}}
      - {generator: scattered, args: {n: 20, q: 20, side: 3}}
  - name: few
    points: 30
    note: Up to 50 training images of 8 by 8 pixels, so there are fewer images than pixels.
    tests:
      - {generator: digits, args: {n: 2, q: 10, k: 1, trained: [0, 1]}}
      - {generator: digits, args: {n: 10, q: 30, k: 9}}
      - {generator: digits, args: {n: 12, q: 20, k: 2, trained: [6], tested: [6, 8]}}
      - {generator: digits, args: {n: 30, q: 1, k: 2, trained: [1, 4, 7], tested: [7]}}
      - {generator: digits, args: {n: 40, q: 60, k: 2, tested: [3, 8], noise: 0}}
      - {generator: digits, args: {n: 50, q: 100, k: 7}}
      - {generator: digits, args: {n: 11, q: 40, k: 10, noise: 100}}
  - name: large
    points: 50
    note: Images of 8 by 8 pixels, with no further limits.
    tests:
      - {generator: digits, args: {n: 150, q: 200, k: 1, trained: [0, 1, 7]}}
      - {generator: digits, args: {n: 200, q: 200, k: 4, shift: 0.8}}
      - {generator: digits, args: {n: 300, q: 150, k: 2, tested: [5, 6, 9], noise: 150}}
      - {generator: digits, args: {n: 500, q: 200, k: 6}}
      - {generator: digits, args: {n: 500, q: 200, k: 8}}
stress: {generator: tiny, args: {n: 9, q: 8}}
solutions:
  - {file: reference.py}
  - {file: by_svd.py}
  - file: raw_pixels.py
    expect: WA
    hint: Measure distances between the codes of k numbers, not between the whole images.
  - file: not_centred.py
    expect: WA
    hint: Subtract the mean training image before you look for components.
  - file: ascending.py
    expect: WA
    hint: numpy's eigh returns the eigenvalues in ascending order. You need the last k.
  - file: own_mean.py
    expect: WA
    hint: Centre the test images with the mean of the training images, not with their own.
  - file: fitted_on_all.py
    expect: WA
    hint: The test images are leaking into the components. Find those from the training images alone.
  - file: whitened.py
    expect: WA
    hint: Do not rescale the codes. They are plain dot products with components of length 1.
hints:
  - Find $\mu$ and the components from the training images, and compute each image's code only once.
    With numpy, `numpy.linalg.eigh` gives the components.
  - You need no single eigenvector. Any $k$ unit vectors at right angles that span the same space as
    the components give the same distances.
  - Without numpy, start from $k$ random vectors. Multiply each by $C$, make them unit vectors at right
    angles again, and repeat. The gap tells you how many rounds are enough.
editorial: |
  There are two stages. *Fitting* finds $\mu$ and the components from the training images alone.
  *Predicting* applies that one map to every image, and scans the training codes for the nearest. Fitting
  on the test images too, or centring them with their own mean, would make one test image's label depend
  on the others.

  The distance between the codes of $x$ and $z$ is the length of the projection of $x - z$ on the space
  that the components span. So it does not depend on their signs, or on which unit vectors at right
  angles are used for that space. It also shows that $\mu$ cancels out of the distances. Centring still
  matters for $C$: without it, the first component mostly points at the mean image.

  With numpy, take the last $k$ columns from `eigh`. Without it, use *subspace iteration*. Start from $k$
  random vectors and multiply each by $C$, which multiplies its part along $v_j$ by $\lambda_j$. Then
  apply *Gram-Schmidt*, so that they do not all turn towards $v_1$: subtract from each vector its
  projections on the earlier ones, and scale it to length 1. Each round shrinks the parts beyond $k$
  against the first $k$ by a factor of 0.8 or less, so 140 rounds leave under $10^{-13}$ of them.

  Forming $C$ takes $O(nd^2)$ time, a round $O(kd^2)$, the codes $O((n + q)kd)$ and the search $O(nqk)$.
  A search on the pixels would take $O(nqd)$, and would count the noise in all $d$ directions.
