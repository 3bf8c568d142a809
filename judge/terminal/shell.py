"""What the user is told to type, as this system's terminals want it."""

import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

END_OF_INPUT = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"


def command_line(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def shown_path(path: str) -> str:
    """From the current folder, if it lies in that."""
    whole = Path(path).absolute()
    return str(whole.relative_to(Path.cwd())) if whole.is_relative_to(Path.cwd()) else path
