from judge.kit import join_lines


def random_size(rng, low, high):
    return join_lines(rng.randint(low, high))
