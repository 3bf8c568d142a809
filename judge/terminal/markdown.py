"""Markdown for a terminal."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from markdown_it.token import Token
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.markdown import CodeBlock, Markdown, TableElement
from rich.segment import Segment, Segments
from rich.table import Column, Table
from rich.text import Text
from rich.theme import Theme

from judge.terminal.formulas import formula_as_text, script
from judge.terminal.text import printable
from judge.text.marks import COLOURS
from judge.text.markup import MATH_TOKENS, markdown_parser

WIDEST = 100
LONGEST_UNBROKEN = 32
GLUE = "\ue000"  # stands for a space until the lines are wrapped; printable text never holds it


def markdown(text: str, folder: Path) -> RenderableType:
    rendered = _Markdown("", hyperlinks=False)
    rendered.parsed = list(_simplified(markdown_parser().parse(text.expandtabs(4)), folder))
    return rendered


def verbatim(text: str) -> RenderableType:
    """Neither wrapped nor indented, so that it can be copied."""
    return Segments([Segment(printable(text.rstrip("\n")) + "\n")])


class _Code(CodeBlock):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Text(str(self.text).rstrip(), style="markdown.code")


class _Table(TableElement):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for table in super().__rich_console__(console, options):
            assert isinstance(table, Table)
            table.show_header = any(str(column.header) for column in table.columns)
            for column in table.columns:
                column.overflow = "fold"  # an ellipsis would hide digits
            # Lines that are too long for the terminal wrap there, and lose nothing.
            least = sum(_longest_word(column) + 2 for column in table.columns) + 2
            yield from console.render(table, options.update_width(max(options.max_width, least)))


def _longest_word(column: Column) -> int:
    words = (word for cell in (column.header, *column.cells) for word in str(cell).split())
    return min(LONGEST_UNBROKEN, max(map(cell_len, words), default=1))


class _Markdown(Markdown):
    elements = Markdown.elements | {"fence": _Code, "code_block": _Code, "table_open": _Table}


def laid_out(*blocks: RenderableType) -> str:
    """The blocks at the terminal's width, with colour only if stdout is a terminal."""
    theme = Theme({"markdown.code": "cyan", "markdown.item.bullet": "none"})
    console = Console(theme=theme, markup=False, highlight=False, emoji=False, file=sys.stdout)
    console.width = min(console.width, WIDEST)
    with console.capture() as captured:
        for block in blocks:
            console.print(block, crop=False)
    return "\n".join(
        line.rstrip() for line in captured.get().replace(GLUE, " ").splitlines()
    ).strip("\n")


def _simplified(tokens: list[Token], folder: Path) -> Iterator[Token]:
    for token in _unmarked(tokens):
        if token.type == "math_block":
            lines = printable(formula_as_text(token.content, is_block=True)).split("\n")
            text = Token("text", "", 0, content="\n".join(f"    {line}" for line in lines))
            yield Token("paragraph_open", "p", 1)
            yield Token("inline", "", 0, children=[text])
            yield Token("paragraph_close", "p", -1)
        elif token.type in MATH_TOKENS:
            yield Token("text", "", 0, content=_unbroken(formula_as_text(token.content)))
        elif token.type == "image":
            path = folder / unquote(str(token.attrs["src"]))
            yield Token("text", "", 0, content=printable(f"[{token.content or 'figure'}]\n{path}"))
        elif token.type == "code_inline":
            quote = "" if sys.stdout.isatty() else "`"  # there is no colour to set it off
            yield token.copy(content=_unbroken(f"{quote}{token.content}{quote}"))
        else:
            token.content = _prose(token.content)  # after parsing, which decodes &#27;
            token.attrs = {key: printable(str(value)) for key, value in token.attrs.items()}
            token.children = token.children and list(_simplified(token.children, folder))
            yield token


def _unmarked(tokens: list[Token]) -> list[Token]:
    """With each mark spelled out, since the output may have no styles."""
    plain: list[Token] = []
    starts: list[int] = []
    for token in tokens:
        if token.type == "mark_open":
            starts.append(len(plain))
        elif token.type == "mark_close":
            start = starts.pop()
            plain[start:] = _spelled_out(token.meta["name"], plain[start:])
        else:
            plain.append(token)
    return plain


def _spelled_out(mark: str, inner: list[Token]) -> list[Token]:
    def text(content: str) -> Token:
        return Token("text", "", 0, content=content)

    if mark in ("sup", "sub"):
        words = (
            formula_as_text(it.content) if it.type in MATH_TOKENS else it.content for it in inner
        )
        return [text(script("".join(words), "^" if mark == "sup" else "_"))]
    if sign := {"struck": "~~", "underlined": "_"}.get(mark):
        return [text(sign), *inner, text(sign)]
    return [*inner, text(f" ({mark})")] if mark in COLOURS else inner


def _prose(text: str) -> str:
    """Typographers' spaces and joiners are part of a language, and hide nothing."""
    spaced = re.sub("[\u2000-\u200a\u205f\u3000]", " ", re.sub("[\xad\u200b-\u200d]", "", text))
    return GLUE.join(map(printable, re.split("[\xa0\u202f]", spaced)))


def _unbroken(text: str) -> str:
    return printable(text).replace(" ", GLUE if len(text) <= LONGEST_UNBROKEN else " ")
