"""Paper does not scroll, so a long formula wraps, and what cannot wrap is printed smaller.

Widths are in ems, and are estimated on the generous side. The stylesheet reads them from `--ems`.
"""

import itertools
import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, ParseError, tostring

from markdown_it.token import Token

from judge.text.markup import MATH_TOKENS
from judge.text.mathml import as_tree, to_mathml

LONGEST_UNBROKEN = 40  # about a line of text
BREAKS_AFTER = frozenset("=≠<>≤≥≈≡+\u2212\u00d7·⋅,;→⇒∧\u2228⊕")
STACKS = ("mfrac", "munder", "mover", "munderover")
SCRIPTS = ("msub", "msup", "msubsup")
CELL_PADDING = 1.2


def fitted_formula(latex: str, is_block: bool) -> tuple[str, int]:
    """Its MathML, in pieces if it is long, and the width of the widest piece."""
    mathml = to_mathml(latex, is_block)
    try:
        formula = as_tree(mathml)
    except ParseError:  # on a control character, which HTML allows and XML does not
        return mathml, math.ceil(_text_width(latex))
    if (width := _width(formula)) <= LONGEST_UNBROKEN:
        return mathml, math.ceil(width)
    # Browsers break no line inside a formula, but they do between two.
    pieces: list[Element] = []
    for child in formula:
        if not pieces or (pieces[-1][-1].tag == "mo" and pieces[-1][-1].text in BREAKS_AFTER):
            pieces.append(Element("math", displaystyle=str(is_block).lower()))
        pieces[-1].append(child)
    written = (tostring(piece, "unicode", short_empty_elements=False) for piece in pieces)
    return "<wbr>".join(written), math.ceil(max(map(_width, pieces), default=0))


def table_width(rows: Sequence[Sequence[Token]]) -> int:
    """With every cell wrapped as tightly as it can be. Each cell is given as its inline token."""
    widths = (
        [max(map(_unbroken_width, it.children or ()), default=0) for it in row] for row in rows
    )
    return math.ceil(_grid_width(widths))


def _unbroken_width(token: Token) -> float:
    if token.type in MATH_TOKENS:
        return fitted_formula(token.content, is_block=False)[1]
    words = [token.content] if token.type == "code_inline" else re.split("[ \n]", token.content)
    return max(map(_text_width, words))


def _grid_width(rows: Iterable[Sequence[float]]) -> float:
    return sum(max(column) + CELL_PADDING for column in itertools.zip_longest(*rows, fillvalue=0))


def _width(node: Element) -> float:
    if node.tag == "mtable":
        return _grid_width([_width(cell) for cell in row] for row in node)
    parts = [_width(child) for child in node]
    if node.tag in STACKS:
        return max(parts, default=0) + 0.3
    if node.tag in SCRIPTS and parts:
        return parts[0] + 0.75 * max(parts[1:], default=0)
    if node.tag == "mspace":
        return float(found[1]) if (found := re.match(r"(\d+\.?\d*)", node.get("width", ""))) else 0
    spacing = 0.7 if node.tag in ("mo", "msqrt", "mroot") else 0
    return _text_width(node.text or "") + sum(parts) + spacing


def _text_width(text: str) -> float:
    return sum(
        1 if it in "MWmw" or unicodedata.east_asian_width(it) == "W" else 0.65 for it in text
    )
