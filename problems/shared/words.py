"""Pairs of words, for the problems on edit distance."""

from string import ascii_lowercase

from judge.kit import join_lines


def word(rng, length, letters):
    return "".join(rng.choice(ascii_lowercase[:letters]) for _ in range(length))


def fixed_lengths(rng, first, second, letters):
    return join_lines(word(rng, first, letters), word(rng, second, letters))


def random_pair(rng, length, letters):
    return fixed_lengths(rng, rng.randint(1, length), rng.randint(1, length), letters)


def misspelt(rng, length, edits):
    """A word and a near copy, whose best alignment wanders off the diagonal and back."""
    original = word(rng, length, 26)
    copy = list(original)
    for _ in range(edits):
        place = rng.randrange(len(copy))
        copy[place : place + rng.randint(0, 1)] = word(rng, rng.randint(0, 1), 26)
    return join_lines(original, "".join(copy[:length]))
