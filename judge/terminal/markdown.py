"""Markdown for a terminal."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from markdown_it.token import Token
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.markdown import CodeBlock, Markdown
from rich.segment import Segment, Segments
from rich.text import Text
from rich.theme import Theme

from judge.terminal.formulas import formula_as_text
from judge.terminal.text import printable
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


class _Markdown(Markdown):
    elements = Markdown.elements | {"fence": _Code, "code_block": _Code}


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
    for token in tokens:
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


def _prose(text: str) -> str:
    """Typographers' spaces and joiners are part of a language, and hide nothing."""
    spaced = re.sub("[\u2000-\u200a\u205f\u3000]", " ", re.sub("[\xad\u200b-\u200d]", "", text))
    return GLUE.join(map(printable, re.split("[\xa0\u202f]", spaced)))


def _unbroken(text: str) -> str:
    return printable(text).replace(" ", GLUE if len(text) <= LONGEST_UNBROKEN else " ")
