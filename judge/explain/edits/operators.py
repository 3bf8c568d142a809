"""Slips that are the same in every language, each with its rarity."""

Slips = dict[str, dict[str, float]]  # what was written, and what may have been meant

COMPARISONS: Slips = {
    "<": {"<=": 1, ">": 2, ">=": 2.5, "!=": 3, "==": 3.2},
    "<=": {"<": 1, ">=": 2, ">": 2.5, "==": 2.8, "!=": 3.4},
    ">": {">=": 1, "<": 2, "<=": 2.5, "!=": 2.2, "==": 3.2},
    ">=": {">": 1, "<=": 2, "<": 2.5, "==": 2.4, "!=": 3.2},
    "==": {"!=": 2, "<=": 2.2, ">=": 2.2, "<": 3, ">": 3},
    "!=": {"==": 2, "<": 2.5, ">": 2.5, "<=": 3.2, ">=": 3.2},
}
ARITHMETIC: Slips = {
    "+": {"-": 2, "*": 3.2},
    "-": {"+": 2},
    "*": {"+": 3, "/": 3},
    "/": {"*": 3, "%": 2.5},
    "%": {"/": 2.5},
    "&": {"|": 2.5, "^": 3},
    "|": {"&": 2.5, "^": 3},
    "^": {"&": 2.5, "|": 2.5},
    "<<": {">>": 2.5},
    ">>": {"<<": 2.5},
}


def nearby_integers(value: int) -> dict[int, float]:
    others = {0: 3.0, 1: 3.0, value + 1: 2.0, value - 1: 2.0 if value else 2.6}
    if value >= 10:
        others |= {value * 10: 3, value // 10: 3.5}
    return {new: rarity for new, rarity in others.items() if new != value}
