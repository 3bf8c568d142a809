from shared.words import fixed_lengths, misspelt, random_pair  # noqa: F401
