"""Styled pieces of a statement, and their spelling in Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal
from urllib.parse import quote

from markdown_it.common.utils import isMdAsciiPunct, isPunctChar


@dataclass(frozen=True)
class Style:
    bold: bool = False
    italic: bool = False
    code: bool = False
    link: str = ""


@dataclass(frozen=True)
class Span:
    kind: Literal["text", "math", "image", "break", "block"]
    content: str = ""  # finished Markdown in an image or a block
    style: Style = Style()
    flat: tuple["Span", ...] = ()  # stands in for a block where only one line fits


SPACE = Span("text", " ")
PARAGRAPH_END = Span("block")


def as_blocks(spans: Iterable[Span]) -> str:
    blocks: list[str] = []
    for is_block, run in groupby(spans, lambda span: span.kind == "block"):
        members = list(run)
        blocks += [span.content for span in members] if is_block else [_paragraph(members)]
    return "\n\n".join(filter(None, blocks))


def as_line(spans: Iterable[Span]) -> str:
    return _marked_up(_tidied(_flattened(spans))).strip()


def as_plain_text(spans: Iterable[Span]) -> str:
    return "".join(span.content for span in _flattened(spans) if span.kind != "image")


def block(markdown: str, flat: Iterable[Span]) -> Span:
    return Span("block", markdown, flat=tuple(_flattened(flat)))


def fenced(code: str) -> str:
    fence = _backticks(code, at_least=3)
    return f"{fence}\n{code}\n{fence}"


def image(name: str, caption: Iterable[Span]) -> Span:
    words = " ".join(as_plain_text(caption).split())
    return Span("image", f"![{_escaped(words)}]({quote(name, errors='replace')})")


def listed(items: Sequence[Sequence[Span]], is_numbered: bool) -> Span:
    written = [as_blocks(item) for item in items]
    lines = []
    for number, text in enumerate(written, 1):
        marker = f"{number}. " if is_numbered else "- "
        lines.append((marker + re.sub(r"\n(?=.)", "\n" + " " * len(marker), text)).rstrip())
    gap = "\n\n" if any("\n\n" in text for text in written) else "\n"
    return block(gap.join(lines), (span for item in items for span in (*item, SPACE)))


def tabulated(rows: Sequence[Sequence[Sequence[Span]]], alignments: str) -> Span:
    width = max(map(len, rows))
    cells = [[as_line(cell).replace("|", r"\|") for cell in row] for row in rows]
    rules = {"c": ":-:", "r": "--:"}
    cells[0] += [""] * (width - len(cells[0]))
    cells.insert(1, [rules.get(letter, "---") for letter in alignments.ljust(width)[:width]])
    markdown = "\n".join("| " + " | ".join(row) + " |" for row in cells)
    return block(markdown, (span for row in rows for cell in row for span in (*cell, SPACE)))


def _flattened(spans: Iterable[Span]) -> Iterator[Span]:
    for span in spans:
        if span.kind == "block":
            yield from (SPACE, *span.flat, SPACE)
        else:
            yield SPACE if span.kind == "break" else span


def _paragraph(spans: Iterable[Span]) -> str:
    runs = groupby(spans, lambda span: span.kind == "break")
    lines = filter(None, (as_line(run) for is_break, run in runs if not is_break))
    return "\\\n".join(re.sub(r"^(\d+(?=[.)](?: |\\|$))|(?=[-+=:>~]))", r"\1\\", x) for x in lines)


def _tidied(spans: Iterable[Span]) -> list[Span]:
    """Joins neighbouring text of one style, which two code spans in a row need."""
    tidy: list[Span] = []
    filled = (span for span in spans if span.content)
    for (kind, style), run in groupby(filled, lambda span: (span.kind, span.style)):
        if kind != "text":
            tidy += run
            continue
        text = "".join(span.content for span in run)
        tidy.append(Span("text", re.sub(r"[^\S \xa0]", " ", text), style))
    return tidy


def _marked_up(spans: Sequence[Span], levels: Sequence[str] = ("link", "bold", "italic")) -> str:
    if not levels:
        return _joined(
            map(_spelled, _tidied(replace(s, style=Style(code=s.style.code)) for s in spans))
        )
    pieces: list[str] = []
    for value, run in groupby(spans, lambda span: getattr(span.style, levels[0])):
        inner = _marked_up(list(run), levels[1:])
        core = inner.strip()
        if not value or not core:
            pieces.append(inner)
            continue
        before, _, after = inner.partition(core)
        if levels[0] == "link":
            marked = f"[{core}]({quote(value, safe='/:?#@=&%+,;~')})"
        else:
            marked = f"**{core}**" if levels[0] == "bold" else f"*{core}*"
        pieces += [before, marked, after]
    return _joined(pieces)


def _spelled(span: Span) -> str:
    if span.kind == "math":
        return f"${span.content}$"
    if span.kind == "image":
        return span.content
    if not span.style.code or span.content.isspace():
        return _escaped(re.sub(" +", " ", span.content))
    text = span.content.replace("\xa0", " ")
    before, code, after = text.partition(text.strip())
    ticks = _backticks(code, at_least=1)
    padding = " " if "`" in (code[0], code[-1]) else ""
    return f"{before[:1]}{ticks}{padding}{code}{padding}{ticks}{after[:1]}"


def _joined(pieces: Iterable[str]) -> str:
    """A character that would disarm the markup beside it is written as an entity."""
    joined: list[str] = []
    for piece in filter(None, pieces):
        last = joined.pop() if joined else ""
        if last.endswith(" ") and piece.startswith(" "):
            last = last[:-1]
        elif last and _disarms(last[-1], piece):
            last = f"{last[:-1]}&#{ord(last[-1])};"
        elif last and _disarms(piece[0], last[::-1]):
            piece = f"&#{ord(piece[0])};{piece[1:]}"
        elif last.endswith("!") and piece.startswith("["):
            last = last[:-1] + "\\!"
        joined += [last, piece]
    return "".join(joined)


def _disarms(neighbour: str, markup: str) -> bool:
    """`markup` is read starting from the side of the neighbour."""
    if markup.startswith("$"):
        return neighbour.isdigit()
    inside = markup.lstrip("*")[:1]
    is_wordlike = not neighbour.isspace() and not _is_punctuation(neighbour)
    return markup.startswith("*") and is_wordlike and _is_punctuation(inside or " ")


def _is_punctuation(character: str) -> bool:
    return isMdAsciiPunct(ord(character)) or isPunctChar(character)


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<$|#]|&(?! )", r"\\\g<0>", text)


def _backticks(code: str, at_least: int) -> str:
    return "`" * max([at_least, *(len(run) + 1 for run in re.findall("`+", code))])
