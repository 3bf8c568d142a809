"""Makes strangers' text safe for a terminal, and colours the judge's own."""

import textwrap
from collections.abc import Iterable, Sequence

import click

TEXT_WIDTH = 79


def printable(text: str) -> str:
    """Control and invisible characters are spelt out, so that they show and do nothing."""
    return "".join(
        character
        if character.isprintable() or character == "\n"
        else character.encode("unicode_escape").decode()
        for character in text.replace("\r\n", "\n")
    )


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def bold(text: str) -> str:
    return click.style(text, bold=True)


def dim(text: str) -> str:
    return click.style(text, dim=True)


def status(text: str, is_good: bool) -> str:
    return click.style(text, fg="green" if is_good else "red", bold=True)


def dialogue_lines(transcript: Iterable[str]) -> list[str]:
    speakers = {"<": "judge", ">": "you"}
    return [
        f"  {speakers[line[0]]:>5}: {printable(line[1:].strip())}"
        if line[:1] in speakers
        else f"  {printable(line)}"
        for line in transcript
    ]


def wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(
        text,
        TEXT_WIDTH,
        initial_indent=indent,
        subsequent_indent=indent,
        break_on_hyphens=False,
        break_long_words=False,
    )


def table(heading: Sequence[str], rows: Sequence[Sequence[str]], width: int | None = None) -> str:
    """Cells may be coloured. The last column is cut short if the table is wider than `width`."""
    rows = [[bold(title) if title else "" for title in heading], *rows]
    sizes = [max(_columns(row[place]) for row in rows) for place in range(len(heading) - 1)]
    room = max(10, width - sum(size + 2 for size in sizes if size) - 1) if width else None
    lines = []
    for *cells, last in rows:
        padded = [
            it + " " * (size - _columns(it)) for it, size in zip(cells, sizes, strict=True) if size
        ]
        if room and _columns(last) > room:
            last = click.unstyle(last)[: room - 3] + "..."
        lines.append("  ".join([*padded, last]).rstrip())
    return "\n".join(lines)


def _columns(cell: str) -> int:
    text = click.unstyle(cell)
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
