"""What the user is told to type, as this system's terminals want it."""

import shlex
import subprocess
import sys
from collections.abc import Sequence

END_OF_INPUT = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"


def command_line(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
