"""Random pieces of inputs. All draw only from the `rng` that they are given."""

from __future__ import annotations

from random import Random


def integers(rng: Random, count: int, low: int, high: int) -> list[int]:
    return [rng.randint(low, high) for _ in range(count)]


def reals(rng: Random, count: int, low: float, high: float, decimals: int = 3) -> list[float]:
    """Rounded, so that the generator holds exactly the values that it prints."""
    scale = 10**decimals
    return [
        value / scale for value in integers(rng, count, round(low * scale), round(high * scale))
    ]


def matrix(
    rng: Random, rows: int, columns: int, low: float, high: float, decimals: int = 3
) -> list[list[float]]:
    """With `decimals=0` its values print as integers."""
    return [reals(rng, columns, low, high, decimals) for _ in range(rows)]


def tree(rng: Random, nodes: int, first: int = 0, reach: int | None = None) -> list[list[int]]:
    """Edges in random order. Each node hangs from one of the `reach` before it: 1 gives a chain."""
    names = _shuffled(rng, range(first, first + nodes))
    edges = [
        [names[rng.randint(max(0, node - (reach or nodes)), node - 1)], names[node]]
        for node in range(1, nodes)
    ]
    rng.shuffle(edges)
    return edges


def binary_tree(rng: Random, nodes: int, reach: int | None = None) -> list[list[int]]:
    """Each node's left and right child, with -1 for none and root 0.

    Each node takes one of the `reach` newest free places: 2 gives a chain that zigzags.
    """
    children = [[-1, -1] for _ in range(nodes)]
    free = [(0, 0), (0, 1)]
    for node in _shuffled(rng, range(1, nodes)):
        place = rng.randint(max(0, len(free) - (reach or nodes)), len(free) - 1)
        free[place], free[-1] = free[-1], free[place]
        parent, side = free.pop()
        children[parent][side] = node
        free += (node, 0), (node, 1)
    return children


def _shuffled(rng: Random, values: range) -> list[int]:
    result = list(values)
    rng.shuffle(result)
    return result
