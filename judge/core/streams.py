"""Reads any part of a seekable file, so that no output is ever held whole."""

import io
from collections.abc import Iterator
from operator import eq
from typing import BinaryIO

CHUNK_BYTES = 1 << 17


def size_of(stream: BinaryIO) -> int:
    return stream.seek(0, io.SEEK_END)


def read_at(stream: BinaryIO, start: int, count: int) -> bytes:
    stream.seek(start)
    return stream.read(count)


def chunks_of(stream: BinaryIO, start: int = 0, stop: int | None = None) -> Iterator[bytes]:
    stop = size_of(stream) if stop is None else stop
    for offset in range(start, stop, CHUNK_BYTES):
        yield read_at(stream, offset, min(CHUNK_BYTES, stop - offset))


def content_of(stream: BinaryIO) -> bytes:
    stream.seek(0)
    return stream.read()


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
