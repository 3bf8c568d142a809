"""The temporary folders that programs work in."""

import contextlib
import os
import shutil
import sys

from judge.sandbox import scratch


def remove(folder: str) -> None:
    """As far as it can. Windows keeps a file for as long as any process has it open."""
    if sys.platform == "win32":
        shutil.rmtree(folder, ignore_errors=True)
        return
    with contextlib.suppress(OSError):
        scratch.empty(folder)
        os.rmdir(folder)


def is_full(folder: str) -> bool:
    try:
        return shutil.disk_usage(folder).free < scratch.FULL_BYTES
    except FileNotFoundError:  # nothing stops a program from removing it
        return False
