"""What this system offers to confine a program with."""

from typing import NamedTuple


class Confinement(NamedTuple):
    landlock_version: int = 0
    single_process_filter: bytes = b""
    spawning_filter: bytes = b""
    why_absent: str | None = None  # programs then run under limits alone, on the portable runner
    remedy: str = ""  # for its absence
