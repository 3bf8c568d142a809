title: Compressing Images with PCA
difficulty: hard
tags: [pca, linear-algebra, images]
statement: |
  An 8 by 8 image is 64 numbers, but images of one kind differ in far fewer ways. Principal component
  analysis (PCA) stores a mean image and $k$ patterns once, and then only $k$ numbers for each image.

  You are given $n$ grey images of $s$ by $s$ pixels, each written row after row as a vector $x_i$ of
  $d = s^2$ numbers. Subtract the mean image $\mu$ from each to get the *centred* images
  $y_i = x_i - \mu$. Their *covariance* is the $d \times d$ matrix

  $$C = \frac{1}{n-1} \sum_{i=1}^{n} y_i y_i^\top$$

  It has eigenvalues $\lambda_1 \ge \dots \ge \lambda_d \ge 0$. The *components* $v_1, \dots, v_k$ are
  vectors of length 1, at right angles to each other, with $C v_j = \lambda_j v_j$. Image $i$ is stored
  as the $k$ dot products $y_i \cdot v_j$, and is *rebuilt* as

  $$\mu + \sum_{j=1}^{k} (y_i \cdot v_j) v_j$$

  The *share of variance kept* is

  $$\frac{\lambda_1 + \dots + \lambda_k}{\lambda_1 + \dots + \lambda_d}$$

  Find that share, and rebuild every image. Under the constraints, every choice of components gives the
  same answer.
input: |
  The first line holds $n$, $s$ and $k$. Each of the next $n$ lines holds an image as $d$ integers.
output: |
  First, a line with the share of variance kept, from 0 to 1. Then $n$ lines, each with the $d$ reals of
  a rebuilt image. Do not round them to integers, and do not clip those below 0 or above 255.
constraints:
  - $2 \le n \le 400$ and $1 \le s \le 8$
  - $1 \le k \le \min(d, 10)$
  - Pixels are from 0 to 255, and the images are not all the same.
  - $\lambda_k \ge 0.001 \lambda_1$
  - 'There is a gap after the last component: if $k < d$, then $\lambda_{k+1} \le 0.8 \lambda_k$.'
limits: {time: 3, memory: 256}
checker: {tolerance: 1e-6}
samples:
  - input: |
      3 2 1
      0 9 9 0
      2 7 7 2
      4 5 5 4
    output: |
      1
      0 9 9 0
      2 7 7 2
      4 5 5 4
    note: |
      The mean is the second image, and the others differ from it only along
      $v_1 = (0.5, -0.5, -0.5, 0.5)$. The images are stored as $-4$, $0$ and $4$, and nothing is lost.
  - input: |
      4 2 1
      8 8 6 4
      8 8 4 6
      2 2 6 4
      2 2 4 6
    output: |
      0.9
      8 8 5 5
      8 8 5 5
      2 2 5 5
      2 2 5 5
    note: |
      The brightness of the top row has the eigenvalue 24, and the contrast within the bottom row has
      $8/3$. One component keeps the first, 90% of the total, and leaves the bottom row at its mean.
groups:
  - name: tiny
    points: 20
    note: Up to 20 images of up to 3 by 3 pixels.
    tests:
      - {input: "2 1 1\n0\n255\n"}
      - {input: "2 2 1\n255 0 0 255\n0 255 255 0\n"}
      - {input: "5 2 2\n9 5 5 5\n1 5 5 5\n5 9 5 5\n5 1 5 5\n5 5 6 5\n"}
      - {generator: patterns, args: {n: 12, side: 2, k: 4, rank: 4, noise: 60}}
      - {generator: patterns, args: {n: 20, side: 3, k: 2, rank: 2, noise: 10}}
  - name: few
    points: 30
    note: Up to 40 images of 8 by 8 pixels, so there are fewer images than pixels.
    tests:
      - {generator: spots, args: {n: 2, k: 1}}
      - {generator: bars, args: {n: 7, k: 6, noise: 20}}
      - {generator: patterns, args: {n: 30, k: 5, rank: 5, noise: 0}}
      - {generator: spots, args: {n: 25, k: 2}}
      - {generator: spots, args: {n: 40, k: 5}}
      - {generator: bars, args: {n: 40, k: 8, noise: 0}}
  - name: large
    points: 50
    note: Images of 8 by 8 pixels, with no further limits.
    tests:
      - {generator: patterns, args: {n: 100, k: 1, rank: 6, noise: 15}}
      - {generator: bars, args: {n: 200, k: 8, noise: 30}}
      - {generator: spots, args: {n: 300, k: 2}}
      - {generator: spots, args: {n: 400, k: 5}}
      - {generator: patterns, args: {n: 400, k: 10, rank: 14, noise: 4}}
stress: {generator: tiny, args: {n: 6}}
solutions:
  - {file: reference.py}
  - {file: by_svd.py}
  - file: not_centred.py
    expect: WA
    hint: Subtract the mean image before you look for components, and add it back at the end.
  - file: mean_not_restored.py
    expect: WA
    hint: You are printing centred images. Add the mean image back.
  - file: ascending.py
    expect: WA
    hint: numpy's eigh returns the eigenvalues in ascending order. You need the last k.
  - file: unsquared_share.py
    expect: WA
    hint: The eigenvalues are proportional to the squares of the singular values. Square them first.
  - file: clipped.py
    expect: WA
    hint: A rebuilt pixel may lie below 0 or above 255. Print it as it is.
hints:
  - Centre the images, form $C$ and find its components. With numpy, `numpy.linalg.eigh` does the last
    step.
  - You need no single eigenvector. Any $k$ unit vectors at right angles that span the same space as
    the components rebuild the same images. And all $d$ eigenvalues add up to the sum of the diagonal
    of $C$.
  - Without numpy, start from $k$ random vectors. Multiply each by $C$, make them unit vectors at right
    angles again, and repeat. The gap tells you how many rounds are enough.
editorial: |
  Rebuilding projects $y_i$ on the space that the components span. A projection does not depend on the
  basis, so any unit vectors $q_1, \dots, q_k$ at right angles in that space will do. The variance along
  $q_j$ is $q_j \cdot C q_j$, and these add up to $\lambda_1 + \dots + \lambda_k$. The sum of all the
  eigenvalues is the sum of the diagonal of $C$.

  By Pythagoras, the squared length of $y_i$ is that of its projection plus that of its error. So keeping
  the most variance is the same as making the least squared error, which in total is
  $(n - 1)(\lambda_{k+1} + \dots + \lambda_d)$.

  With numpy, take the last $k$ columns from `eigh`, or the first $k$ right singular vectors of the
  centred images.

  Without it, use *subspace iteration*. Multiplying a vector by $C$ multiplies its part along $v_j$ by
  $\lambda_j$, so the parts beyond $k$ shrink against the first $k$ by a factor of 0.8 or less. Left
  alone, all $k$ vectors would turn towards $v_1$. So after each multiplication apply *Gram-Schmidt*:
  subtract from each vector its projections on the earlier ones, and scale it to length 1. That does not
  change the space they span. After 140 rounds the unwanted parts are down by $0.8^{140} < 10^{-13}$.

  Start from random vectors. A tidy start such as all ones can be at right angles to a component, as it
  is in the first sample, and then may never find it.

  Forming $C$ takes $O(nd^2)$ time and a round $O(kd^2)$, about $10^7$ steps in all. Jacobi's method,
  which finds all 64 eigenvectors, also passes, but takes longer.
