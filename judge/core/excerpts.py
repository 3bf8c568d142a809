"""Cuts the part worth showing out of a file of any size."""

from typing import BinaryIO

from msgspec.structs import replace

from judge.core.report import Excerpt
from judge.core.streams import chunks_of, line_at, read_at, size_of

WIDTH = 70
LINES = 8
LINES_BEFORE = 2
LOOK_BACK_BYTES = 1 << 16


def excerpt(file: BinaryIO, offset: int | None = None) -> Excerpt:
    """The file's first lines, or the lines and columns around `offset`."""
    size = size_of(file)
    marked, number, start, column = None, 1, 0, 0
    if offset is not None and size:
        offset = min(offset, size - 1)
        number, start = line_at(file, offset)
        marked, column = number, offset - start
        before = read_at(file, max(0, start - LOOK_BACK_BYTES), min(start, LOOK_BACK_BYTES))
        whole_lines = before.split(b"\n")[start > LOOK_BACK_BYTES : -1]
        for line in whole_lines[-LINES_BEFORE:]:
            number, start = number - 1, start - len(line) - 1
    skip = column - WIDTH // 3 if column > WIDTH // 2 else 0
    lines: list[str] = []
    while start < size and len(lines) < (LINES if marked is None else 2 * LINES_BEFORE + 1):
        end = _line_end(file, start)
        lines.append(_clipped(file, start, end, skip))
        start = end + 1
    return Excerpt(tuple(lines), number, marked, continues=start < size)


def showing_spaces(part: Excerpt) -> Excerpt:
    from judge.kit.layout import with_visible_spaces  # which other problems need not load

    return replace(part, lines=tuple(with_visible_spaces(line.rstrip()) for line in part.lines))


def both_ends(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    return f"{text[: limit // 2]}\n[{len(text) - limit} characters left out]\n{text[-limit // 2 :]}"


def _line_end(file: BinaryIO, start: int) -> int:
    for chunk in chunks_of(file, start):
        if (place := chunk.find(b"\n")) >= 0:
            return start + place
        start += len(chunk)
    return start


def _clipped(file: BinaryIO, start: int, end: int, skip: int) -> str:
    first = start + skip if end - start > WIDTH and start + skip < end else start
    content = read_at(file, first, min(end - first, 4 * WIDTH + 4)).removesuffix(b"\r")
    if first > start:  # start at a whole value, and failing that at a whole character
        content = content[content.find(b" ", 0, WIDTH // 3) + 1 :].lstrip(bytes(range(128, 192)))
    text = ("..." if first > start else "") + content.decode(errors="backslashreplace")
    return text if len(text) <= WIDTH else text[: WIDTH - 3] + "..."
