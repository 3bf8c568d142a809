"""Names as the package format allows them."""

import re

from judge.core.hashing import cache_key


def package_name(problem_id: str) -> str:
    return re.sub(r"[^a-z0-9]", "", problem_id.lower()) or f"problem{cache_key(problem_id)[:6]}"


def valid_name(name: str) -> str:
    """Two names that differ stay different."""
    valid = re.sub(r"^[.-]|[^A-Za-z0-9_.-]", "_", name)
    return name if valid == name else f"{cache_key(name)[:4]}_{valid}"


def numbered(place: int, count: int, name: str) -> str:
    """The format orders by name, with 10 before 2."""
    return f"{place + 1:0{len(str(count))}}-{re.sub(r'[^A-Za-z0-9_-]', '_', name)}"
