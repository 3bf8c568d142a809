from shared.chains import alternating, chain, monotone, tiny, valley  # noqa: F401
