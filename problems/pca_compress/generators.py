from shared.spectrum import counts_with_gap, dot, principal_columns

from judge.kit import draw, join_lines

PIXELS = [(y, x) for y in range(8) for x in range(8)]


def album(rng, images, k, noise, side=8):
    grainy = [
        [min(255, max(0, round(value + noise * rng.uniform(-1, 1)))) for value in image]
        for image in images
    ]
    return join_lines([len(images), side, k], *grainy)


def spots(rng, n, k):
    """A round spot of light somewhere near the middle of a dark image."""
    images = []
    for _ in range(n):
        centre_y, centre_x = rng.uniform(2, 5), rng.uniform(2, 5)
        squares = [(y - centre_y) ** 2 + (x - centre_x) ** 2 for y, x in PIXELS]
        fading = rng.uniform(20, 30)
        images.append([max(0, 255 - fading * square) for square in squares])
    return album(rng, images, k, noise=8)


def bars(rng, n, k, noise):
    """Four level and four upright bars, each on or off. The eigenvalues nearly repeat."""
    images = []
    for _ in range(n):
        level, upright = draw.integers(rng, 4, 0, 1), draw.integers(rng, 4, 0, 1)
        images.append([255 * (upright[x // 2] if y % 2 else level[y // 2]) for y, x in PIXELS])
    return album(rng, images, k, noise)


def patterns(rng, n, k, rank, noise, side=8):
    """Grey plus a mix of `rank` speckled patterns, each fainter than the last."""
    speckles = [[rng.choice([-1, 1]) for _ in range(rank)] for _ in range(side * side)]
    images = []
    for _ in range(n):
        mix = [round(40 * 0.8**j * rng.uniform(-1, 1)) for j in range(rank)]
        images.append([128 + dot(mix, signs) for signs in speckles])
    return album(rng, images, k, noise, side)


def tiny(rng, n):
    n, side = rng.randint(2, n), rng.choice([1, 2, 2, 2, 3])
    images = [draw.integers(rng, side * side, 0, 9) for _ in range(n)]
    if images.count(images[0]) == n:
        images[-1][0] = (images[-1][0] + 1) % 10
    k = rng.choice(counts_with_gap(principal_columns(images), n))
    return join_lines([n, side, k], *images)
