"""The Markdown of statements, hints and editorials, with $formulas$."""

import os
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin

MATH_TOKENS = ("math_inline", "math_inline_double", "math_block")
FIGURE_TYPES = (
    (".png", "image/png"),
    (".jpg", "image/jpeg"),
    (".jpeg", "image/jpeg"),
    (".gif", "image/gif"),
    (".webp", "image/webp"),
    (".svg", "image/svg+xml"),
)
MAX_FIGURE_BYTES = 8 << 20


class BadFormula(Exception):
    pass


def markdown_parser() -> MarkdownIt:
    """HTML stays text. A $ next to a space or before a digit ends no formula, so prices do too."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    return parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
    )


def to_mathml(latex: str, is_block: bool = False) -> str:
    try:
        converter = LatexToMathML(fancy_error=False)
        return converter.convert_with_local_state(latex, displaystyle=is_block)
    except LatexError as error:
        raise BadFormula(str(error).partition(": ")[2] or str(error)) from None


def faults_in(text: str, folder: Path) -> Iterator[tuple[int, str]]:
    """Each bad formula or figure: the number of lines before it, and what is wrong."""
    searched = 0
    for block in markdown_parser().parse(text):
        for token in block.children or [block]:
            if token.type in MATH_TOKENS:
                written, fault = token.content.strip(), formula_fault(token.content)
            elif token.type == "image":
                written = unquote(str(token.attrs["src"]))
                fault = figure_fault(written, folder)
            else:
                continue
            searched = max(searched, text.find(written.partition("\n")[0], searched))
            if fault:
                yield max(text.count("\n", 0, searched), block.map[0] if block.map else 0), fault


def formula_fault(latex: str) -> str | None:
    try:
        to_mathml(latex)
    except BadFormula as error:
        shown = " ".join(latex.split())[:60]
        return f"the formula ${shown}$ does not render: {error} Mend it, or write \\$ for a dollar."
    return None


def figure_fault(name: str, folder: Path) -> str | None:
    if (
        ":" in name
        or "\0" in name
        or not (folder / name).resolve().is_relative_to(folder.resolve())
    ):
        return f"the figure {name[:80]} is outside the problem's folder. Copy it into figures/."
    path = (folder / name).resolve()
    if not os.path.isfile(path):
        return f"the figure {name} is missing. Add it."
    if not {path.suffix.lower(), Path(name).suffix.lower()} <= dict(FIGURE_TYPES).keys():
        return f"the figure {name} is not a PNG, JPEG, GIF, WebP or SVG file. Convert it."
    if path.stat().st_size > MAX_FIGURE_BYTES:
        return f"the figure {name} is over 8 MiB. Make it smaller."
    return None
