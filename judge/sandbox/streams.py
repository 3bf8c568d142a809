"""Nameless files for a program's input and output.

They live in memory where the system allows, so no path leads to them and a full disk cannot
turn a right answer into a crash.
"""

import fcntl
import os
import tempfile
from collections.abc import Iterable, Iterator
from operator import eq
from typing import BinaryIO

CHUNK_BYTES = 1 << 17


def new_stream() -> BinaryIO:
    if not hasattr(os, "memfd_create"):
        return tempfile.TemporaryFile(buffering=0)
    return open(os.memfd_create("stream", os.MFD_CLOEXEC | os.MFD_ALLOW_SEALING), "r+b", 0)


def sealed_stream(content: Iterable[bytes]) -> BinaryIO:
    """A stream that nobody can change any more, even by reopening /dev/stdin."""
    stream = new_stream()
    stream.writelines(content)
    stream.seek(0)
    if hasattr(os, "memfd_create"):
        seals = fcntl.F_SEAL_WRITE | fcntl.F_SEAL_GROW | fcntl.F_SEAL_SHRINK
        fcntl.fcntl(stream, fcntl.F_ADD_SEALS, seals)
    return stream


def size_of(stream: BinaryIO) -> int:
    return os.fstat(stream.fileno()).st_size


def read_at(stream: BinaryIO, start: int, count: int) -> bytes:
    return os.pread(stream.fileno(), count, start)


def chunks_of(stream: BinaryIO, start: int = 0, stop: int | None = None) -> Iterator[bytes]:
    stop = size_of(stream) if stop is None else stop
    for offset in range(start, stop, CHUNK_BYTES):
        yield read_at(stream, offset, min(CHUNK_BYTES, stop - offset))


def are_equal(left: BinaryIO, right: BinaryIO) -> bool:
    return size_of(left) == size_of(right) and all(map(eq, chunks_of(left), chunks_of(right)))


def text_of(stream: BinaryIO, limit: int) -> str:
    """The stream as text. A long one keeps both ends, since errors are reported at either."""
    size = size_of(stream)
    if size <= limit:
        content = read_at(stream, 0, size)
    else:
        half = limit // 2
        gap = b"\n[%d bytes left out]\n" % (size - 2 * half)
        content = read_at(stream, 0, half) + gap + read_at(stream, size - half, half)
    return content.decode(errors="backslashreplace")


def line_at(stream: BinaryIO, offset: int) -> tuple[int, int]:
    """The number of the line that holds `offset`, and the offset at which that line starts."""
    number, start, position = 1, 0, 0
    for chunk in chunks_of(stream, 0, offset):
        if newlines := chunk.count(b"\n"):
            number += newlines
            start = position + chunk.rindex(b"\n") + 1
        position += len(chunk)
    return number, start
