"""Styled pieces of a statement, and their spelling in Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from typing import Literal, NamedTuple
from urllib.parse import quote

from markdown_it.common.utils import isMdAsciiPunct, isPunctChar

QUAD = "\u2003"  # indents a line, and is a plain space elsewhere
LEVELS = ("link", "marks", "bold", "italic")  # the fields of a style, in the order that they nest
LIST_START = re.compile(r"(?:-|[0-9]+\.)(?: |$)", re.MULTILINE)
LIST_END = "[//]: #"  # defines a link, so it shows as nothing, but keeps two lists apart


@dataclass(frozen=True)
class Style:
    bold: bool = False
    italic: bool = False
    code: bool = False
    link: str = ""
    marks: tuple[str, ...] = ()  # such as "sup" or "red", the outermost first


@dataclass(frozen=True)
class Span:
    kind: Literal["text", "math", "image", "break", "block"]
    content: str = ""  # finished Markdown in an image or a block
    style: Style = Style()
    flat: tuple["Span", ...] = ()  # stands in for a block where only one line fits

    @property
    def is_tall(self) -> bool:
        return self.kind == "block" and "\n" in self.content and not self.content.startswith("$$")


class Cell(NamedTuple):
    spans: Sequence[Span]
    columns: int = 1


SPACE = Span("text", " ")
PARAGRAPH_END = Span("block")


def as_blocks(spans: Iterable[Span]) -> str:
    blocks: list[str] = []
    for is_block, run in groupby(spans, lambda span: span.kind == "block"):
        members = list(run)
        written = [span.content for span in members] if is_block else [_paragraph(members)]
        for text in filter(None, written):
            if blocks and LIST_START.match(blocks[-1]) and LIST_START.match(text):
                blocks.append(LIST_END)
            blocks.append(text)
    return "\n\n".join(blocks)


def as_line(spans: Iterable[Span]) -> str:
    return _marked_up(_tidied(_flattened(spans))).strip()


def as_plain_text(spans: Iterable[Span]) -> str:
    return "".join(span.content for span in _flattened(spans) if span.kind != "image")


def block(markdown: str, flat: Iterable[Span]) -> Span:
    return Span("block", markdown, flat=tuple(_flattened(flat)))


def fenced(code: str) -> str:
    fence = _backticks(code, at_least=3)
    return f"{fence}\n{code}\n{fence}"


def in_capitals(span: Span) -> Span:
    return replace(span, content=span.content.upper()) if span.kind == "text" else span


def image(name: str, size: str) -> Span:
    return Span("image", f"![]({quote(name, errors='replace')})" + (size and f"{{{size}}}"))


def aside(figure: Span, credit: Sequence[Span], line_share: float) -> Span:
    parts = [figure, SPACE, *credit]
    return block(f"[{as_line(parts)}]{{aside={min(99, max(1, round(100 * line_share)))}}}", parts)


def listed(items: Sequence[Sequence[Span]], start: int | None = None) -> Span:
    """Numbered if it has a start."""
    written = [as_blocks(item) for item in items]
    lines = []
    for number, text in enumerate(written, start or 0):
        marker = "- " if start is None else f"{number}. "
        lines.append((marker + re.sub(r"\n(?=.)", "\n" + " " * len(marker), text)).rstrip())
    gap = "\n\n" if any("\n\n" in text for text in written) else "\n"
    return block(gap.join(lines), (span for item in items for span in (*item, SPACE)))


def enumerated(labels: Sequence[str], items: Sequence[Sequence[Span]]) -> Span:
    """Markdown counts only 1, 2, 3, so any other labels are written out."""
    start = int(labels[0][:-1]) if labels and re.fullmatch(r"[0-9]{1,7}\.", labels[0]) else 1
    if all(label == f"{number}." for number, label in enumerate(labels, start)):
        return listed(items, start)
    bold = Style(bold=True)
    return listed([[Span("text", it, bold), *item] for it, item in zip(labels, items, strict=True)])


def tabulated(heading: Sequence[Cell], rows: Sequence[Sequence[Cell]], alignments: str) -> Span:
    """Markdown requires a heading, and an empty one is not shown."""
    first, *others = ([text for cell in row for text in _cell(cell)] for row in (heading, *rows))
    width = max(map(len, [first, *others]))
    rules = [{"c": ":-:", "r": "--:"}.get(it, "---") for it in alignments.ljust(width)[:width]]
    lines = [first + [""] * (width - len(first)), rules, *others]
    markdown = "\n".join("| " + " | ".join(line) + " |" for line in lines)
    cells = (cell for row in (heading, *rows) for cell in row)
    return block(markdown, (span for cell in cells for span in (*cell.spans, SPACE)))


def _cell(cell: Cell) -> list[str]:
    text = as_line(cell.spans).replace("|", r"\|")
    if cell.columns == 1:
        return [text]
    return [f"[{text}]{{columns={cell.columns}}}", *[""] * (cell.columns - 1)]


def _flattened(spans: Iterable[Span]) -> Iterator[Span]:
    for span in spans:
        if span.kind == "block":
            yield from (SPACE, *span.flat, SPACE)
        else:
            yield SPACE if span.kind == "break" else span


def _paragraph(spans: Iterable[Span]) -> str:
    runs = groupby(spans, lambda span: span.kind == "break")
    lines = filter(None, (_indented(list(run)) for is_break, run in runs if not is_break))
    return "\\\n".join(re.sub(r"^(\d+(?=[.)](?: |\\|$))|(?=[-+=:>~]))", r"\1\\", x) for x in lines)


def _indented(spans: Sequence[Span]) -> str:
    """Pseudocode is often indented by hand. Markdown keeps leading spaces only as entities."""
    blank = takewhile(str.isspace, as_plain_text(spans))
    width = sum({QUAD: 4, "\xa0": 1}.get(character, 0) for character in blank)
    line = as_line(spans)
    return line and "&nbsp;" * width + line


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


def _marked_up(spans: Sequence[Span], levels: Sequence[str] = LEVELS) -> str:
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
        elif levels[0] == "marks":
            marked = "[" * len(value) + core + "".join(f"]{{.{mark}}}" for mark in value[::-1])
        else:
            marked = f"**{core}**" if levels[0] == "bold" else f"*{core}*"
        pieces += [before, marked, after]
    return _joined(pieces)


def _spelled(span: Span) -> str:
    if span.kind == "math":
        return f"${span.content}$"
    if span.kind == "image":
        return span.content
    if not span.style.code or not span.content.strip(" "):
        return _escaped(re.sub(" +", " ", span.content))
    before, code, after = span.content.partition(span.content.strip(" "))
    code = code.replace("\xa0", " ")
    ticks = _backticks(code, at_least=1)
    padding = " " if {code[0], code[-1]} & {"`", " "} and code.strip() else ""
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
    return re.sub(r"[\\`*_\[\]<$|#]|&(?! )|\{(?=width|height)", r"\\\g<0>", text)


def _backticks(code: str, at_least: int) -> str:
    return "`" * max([at_least, *(len(run) + 1 for run in re.findall("`+", code))])
