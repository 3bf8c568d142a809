"""Nameless files for a program's input and output.

They live in memory where the system allows, so no path leads to them and a full disk cannot
turn a right answer into a crash.
"""

import ctypes
import fcntl
import os
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from judge.core.streams import chunks_of

IS_LINUX = sys.platform == "linux"
MFD_CLOEXEC, MFD_ALLOW_SEALING = 1, 2
F_ADD_SEALS, F_SEAL_SHRINK, F_SEAL_GROW, F_SEAL_WRITE = 1033, 2, 4, 8

if IS_LINUX:
    libc = ctypes.CDLL(None, use_errno=True)


def new_stream() -> BinaryIO:
    if not IS_LINUX:
        return tempfile.TemporaryFile(buffering=0)
    # Pythons built for old systems, as conda's are, have no os.memfd_create.
    if (fd := libc.memfd_create(b"stream", MFD_CLOEXEC | MFD_ALLOW_SEALING)) < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return open(fd, "r+b", buffering=0)


def sealed_stream(content: Iterable[bytes]) -> BinaryIO:
    """A stream that nobody can change any more, even by reopening /dev/stdin."""
    stream = new_stream()
    stream.writelines(content)
    stream.seek(0)
    if IS_LINUX:
        fcntl.fcntl(stream, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_WRITE)
    return stream


def save_as(stream: BinaryIO, path: Path) -> None:
    with open(path, "wb") as file:
        file.writelines(chunks_of(stream))
