"""The commands that stand for characters."""

import re

from pylatexenc.latex2text import LatexNodes2Text

from judge.text.latex import parsing, vocabulary
from judge.text.latex.parsing import Node, argument, macro_name, source_of

TABLES = LatexNodes2Text()


def symbol_for(node: Node) -> str | None:
    """None if the command stands for no known character."""
    name, letter = macro_name(node), source_of(argument(node))
    if name in dict(vocabulary.SYMBOLS):
        return dict(vocabulary.SYMBOLS)[name]
    if name in vocabulary.ACCENTS and not letter and not name.isalpha():
        return name
    if name in vocabulary.ACCENTS and re.fullmatch(r"\w+|\\[ijo] ?", letter):
        return str(TABLES.node_to_text(node))
    symbol = getattr(TABLES.latex_context.get_macro_spec(name), "simplify_repl", None)
    is_plain = isinstance(symbol, str) and "%" not in symbol and not parsing.arguments(node)
    return symbol if is_plain and symbol else None
