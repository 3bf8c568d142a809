"""Hand-written tests, from the form in which they were saved to the one that programs expect."""

import codecs
import itertools
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from judge.core.compare import blocks_of
from judge.core.findings import BrokenProblem, Finding
from judge.core.streams import CHUNK_BYTES, chunks_of, content_of, read_at
from judge.storage.decoding import decoded
from judge.storage.streams import sealed_stream

# A test is too short and too unlike prose for a guess, which might differ from its answer's.
ENCODINGS = ("utf-8", "cp1252")
UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
UNMARKED_UTF16 = ((rb"([\s!-\xff]\0)+", UTF16_MARKS[0]), (rb"(\0[\s!-\xff])+", UTF16_MARKS[1]))
BYTES_THAT_SHOW_UTF16 = 8


def cleaned_text(typed: str) -> str:
    """A sample exactly as programs get it."""
    return b"".join(_cleaned([typed.encode()])).decode()


def written_chunks(content: str | Path, keeps_encoding: bool) -> Iterator[bytes]:
    """With `keeps_encoding`, only UTF-16 is changed to UTF-8. Binary data is never changed."""
    if isinstance(content, str):
        yield from _cleaned([content.encode()])
        return
    with open_test_file(content) as file:
        start = read_at(file, 0, CHUNK_BYTES)
        if (mark := _mark_that_utf16_lacks(start)) is not None:
            yield from _cleaned([decoded(mark + content_of(file)).encode()])
        elif b"\0" in start:
            yield from chunks_of(file)
        else:
            yield from _cleaned(chunks_of(file) if keeps_encoding else _in_utf8(chunks_of(file)))


def open_answer_file(path: Path, keeps_encoding: bool) -> BinaryIO:
    """Line endings do not matter in an answer, so a plain one is not copied."""
    file = open_test_file(path)
    if b"\0" not in read_at(file, 0, 2) and all(map(bytes.isascii, chunks_of(file))):
        return file
    file.close()
    return sealed_stream(written_chunks(path, keeps_encoding))


def open_test_file(path: Path) -> BinaryIO:
    try:
        return open(path, "rb", buffering=0)
    except OSError as error:
        raise BrokenProblem(Finding(path, None, f"cannot be read ({error.strerror}).")) from None


def _mark_that_utf16_lacks(start: bytes) -> bytes | None:
    """Empty if it has its byte-order mark, and None if it is not UTF-16."""
    if start.startswith(UTF16_MARKS):
        return b""
    first = start[:BYTES_THAT_SHOW_UTF16]
    return next((mark for shape, mark in UNMARKED_UTF16 if re.fullmatch(shape, first)), None)


def _in_utf8(chunks: Iterator[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        if chunk.isascii():
            yield chunk
        else:  # from here on, a chunk may end within a character
            for block in blocks_of(itertools.chain([chunk], chunks)):
                yield decoded(block, ENCODINGS).encode()


def _cleaned(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Without a byte-order mark, and with every line ended by a plain newline."""
    last = b""
    for place, chunk in enumerate(chunks):
        if not place:
            chunk = chunk.removeprefix(codecs.BOM_UTF8)
        if last == b"\r":
            chunk = chunk.removeprefix(b"\n")
            last = b"\n"
        last = chunk[-1:] or last
        yield chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in chunk else chunk
    if last not in b"\r\n":
        yield b"\n"
