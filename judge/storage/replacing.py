"""Puts a finished draft in its place."""

import os
import sys
import time
from pathlib import Path

PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6)  # in seconds


def move_into_place(draft: str | Path, target: str | Path) -> None:
    """Windows moves nothing that is open, and its virus scanner opens each new file for a moment."""
    for pause in PAUSES if sys.platform == "win32" else ():
        try:
            return os.replace(draft, target)
        except PermissionError:
            if os.path.isdir(target):
                raise
            time.sleep(pause)
    return os.replace(draft, target)
