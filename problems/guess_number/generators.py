from judge.kit import join_lines


def random_secret(rng, n):
    return join_lines([n, rng.randint(1, n)])


def tiny(rng, n):
    """Often hides the secret at an end of the range, where slips in the bounds show."""
    size = rng.randint(1, n)
    return join_lines([size, rng.choice([1, size, rng.randint(1, size)])])


def last_found(rng, n):
    """A secret that takes binary search the most guesses, as it is always in the larger half."""
    low, high = 1, n
    while low < high:
        middle = (low + high) // 2
        if high - middle > middle - low or rng.randrange(2):
            low = middle + 1
        else:
            high = middle - 1
    return join_lines([n, low])
