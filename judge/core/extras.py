"""What a user gives on the command line, in place of a problem's own files and settings."""

from pathlib import Path
from typing import NamedTuple


class Extras(NamedTuple):
    tolerance: float | None = None
    time_limit: float | None = None
    memory_limit: int | None = None
    checker: Path | None = None
    brute: Path | None = None
    generator: Path | None = None
