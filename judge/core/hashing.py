"""Names for content."""

import hashlib
from collections.abc import Iterable


def cache_key(*ingredients: object) -> str:
    """A hash of values built from text, bytes, numbers, tuples, lists and dicts."""
    return hashlib.sha256(ascii(ingredients).encode()).hexdigest()


def digest_of(chunks: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(chunk)
    return digest.hexdigest()
