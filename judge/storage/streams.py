"""Nameless files and pipes for a program's input and output.

They live in memory where the system allows, so no path leads to them and a full disk cannot
turn a right answer into a crash.
"""

import contextlib
import os
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from judge.core.streams import chunks_of

MFD_CLOEXEC, MFD_ALLOW_SEALING = 1, 2
F_ADD_SEALS, F_SEAL_SHRINK, F_SEAL_GROW, F_SEAL_WRITE = 1033, 2, 4, 8
F_SETPIPE_SZ = 1031

if sys.platform == "linux":
    import ctypes
    import fcntl

    libc = ctypes.CDLL(None, use_errno=True)


def new_stream() -> BinaryIO:
    if sys.platform != "linux":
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
    if sys.platform == "linux":
        fcntl.fcntl(stream, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_WRITE)
    return stream


def new_pipe(room_bytes: int) -> tuple[int, int]:
    """Its reading and writing ends. It holds `room_bytes`, if the system lets that be chosen."""
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        reading, writing = _winapi.CreatePipe(None, room_bytes)
        return (
            msvcrt.open_osfhandle(reading, os.O_RDONLY | os.O_NOINHERIT),
            msvcrt.open_osfhandle(writing, os.O_WRONLY | os.O_NOINHERIT),
        )
    reading, writing = os.pipe()
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            fcntl.fcntl(writing, F_SETPIPE_SZ, room_bytes)
    return reading, writing


def save_as(stream: BinaryIO, path: Path) -> None:
    with open(path, "wb") as file:
        file.writelines(chunks_of(stream))
