"""The Markdown of statements, hints and editorials, with $formulas$."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from judge.text.figures import figure_fault
from judge.text.marks import marks_plugin
from judge.text.mathml import BadFormula, to_mathml

MATH_TOKENS = ("math_inline", "math_inline_double", "math_block")
MAX_NESTING = 40  # of quotes, emphasis, and lists, which take two levels each
TOO_DEEP = f"the text is nested more than {MAX_NESTING} levels deep. Flatten it."


def markdown_parser() -> MarkdownIt:
    """HTML stays text. A $ next to a space or before a digit ends no formula, so prices do too."""
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": MAX_NESTING + 2})
    parser.enable("table").use(marks_plugin)
    parser.core.ruler.push("shallow", _keep_shallow)
    return parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
    )


def _keep_shallow(state: StateCore) -> None:
    """The parser drops what lies too deep, and its readers recurse. Such a text becomes code."""
    inner = (child for token in state.tokens for child in token.children or ())
    for tokens in state.tokens, inner:
        if max(itertools.accumulate(token.nesting for token in tokens), default=0) > MAX_NESTING:
            fault = {"fault": TOO_DEEP}
            state.tokens = [
                Token("code_block", "code", 0, content=state.src, block=True, meta=fault)
            ]
            return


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
            elif "fault" in token.meta:
                written, fault = "", token.meta["fault"]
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
