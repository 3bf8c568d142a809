"""Markdown for a terminal."""

import sys
from collections.abc import Iterator

from markdown_it.token import Token
from rich.console import Console, RenderableType
from rich.markdown import Markdown
from rich.theme import Theme

from judge.markup import MATH_TOKENS, markdown_parser
from judge.render.formulas import formula_as_text
from judge.render.text import printable

WIDEST = 100


def markdown(text: str) -> RenderableType:
    rendered = Markdown("", hyperlinks=False, code_theme="ansi_dark")
    rendered.parsed = list(_without_math(markdown_parser().parse(text.expandtabs(4))))
    return rendered


def laid_out(*blocks: RenderableType) -> str:
    """The blocks at the terminal's width, with colour only if stdout is a terminal."""
    theme = Theme({"markdown.code": "cyan", "markdown.item.bullet": "none"})
    console = Console(theme=theme, markup=False, highlight=False, emoji=False, file=sys.stdout)
    console.width = min(console.width, WIDEST)
    with console.capture() as captured:
        for block in blocks:
            console.print(block)
    return "\n".join(line.rstrip() for line in captured.get().splitlines()).strip("\n")


def _without_math(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        if token.type == "math_block":
            lines = printable(formula_as_text(token.content, is_block=True)).split("\n")
            text = Token("text", "", 0, content="\n".join(f"    {line}" for line in lines))
            yield Token("paragraph_open", "p", 1)
            yield Token("inline", "", 0, children=[text])
            yield Token("paragraph_close", "p", -1)
        elif token.type in MATH_TOKENS:
            yield Token("text", "", 0, content=printable(formula_as_text(token.content)))
        elif token.type == "image":
            yield Token("text", "", 0, content=printable(f"(Figure: {token.content})"))
        else:
            token.content = printable(token.content)  # after parsing, which decodes &#27;
            token.attrs = {key: printable(str(value)) for key, value in token.attrs.items()}
            token.children = token.children and list(_without_math(token.children))
            yield token
