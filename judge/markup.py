"""The Markdown of statements, hints and editorials, with $formulas$."""

from markdown_it import MarkdownIt
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin

MATH_TOKENS = ("math_inline", "math_inline_double", "math_block")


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
