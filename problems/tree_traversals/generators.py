from itertools import pairwise

from judge.kit import draw, join_lines


def written(children):
    return join_lines(len(children), *(f"{left} {right}" for left, right in children))


def random_tree(rng, n, reach=None):
    return written(draw.binary_tree(rng, n, reach))


def tiny(rng, n):
    return random_tree(rng, rng.randint(1, n))


def complete(rng, n):
    """Filled and numbered level by level."""
    return written([[c if c < n else -1 for c in (2 * i + 1, 2 * i + 2)] for i in range(n)])


def chain(rng, n, side):
    below_root = list(range(1, n))
    rng.shuffle(below_root)
    children = [(-1, -1)] * n
    for parent, child in pairwise([0, *below_root]):
        children[parent] = (child, -1) if side == "left" else (-1, child)
    return written(children)
