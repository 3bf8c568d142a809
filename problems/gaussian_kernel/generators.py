from judge.kit import join_lines


def tiny(rng, radius):
    return join_lines([2 * rng.randint(0, radius) + 1, rng.choice([1, 2, 3, 5, 9, 0.5])])
