"""Formulas as MathML, within limits that the converter and browsers can bear."""

import html
import re
from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError, LatexToMathML

from judge.text.macros.expansion import DEFINERS, expanded
from judge.text.macros.gaps import Gaps, TooTangled

# The converter is native code that recurses for each group and command, with no check of its own.
MAX_DEPTH = 50
MAX_COMMANDS = 1000
MAX_LENGTH = 20_000
OPENERS = ("{", r"\left", r"\begin", r"\begingroup", r"\bgroup")
CLOSERS = ("}", r"\right", r"\end", r"\endgroup", r"\egroup")
TOO_DEEP = f"It is nested more than {MAX_DEPTH} deep."


class BadFormula(Exception):
    pass


class FormulaPastLimit(BadFormula):
    pass


def to_mathml(latex: str, is_block: bool = False) -> str:
    try:
        converter = LatexToMathML(fancy_error=False, max_expansions=10 * MAX_COMMANDS)
        mathml = converter.convert_with_local_state(_bounded(latex), displaystyle=is_block)
    except LatexError as error:
        raise BadFormula(str(error).partition(": ")[2] or str(error)) from None
    depth = 0
    for is_end, is_empty in re.findall(r"<(/?)[^>]*?(/?)>", mathml):
        depth += -1 if is_end else 0 if is_empty else 1
        if depth > 4 * MAX_DEPTH:  # commands nest without braces too, and a matrix takes four tags
            raise FormulaPastLimit(TOO_DEEP)
    return mathml


def as_tree(mathml: str) -> Element:
    # XML knows only five named entities.
    return fromstring(re.sub(r"&\w+;", lambda it: html.escape(html.unescape(it[0])), mathml))


def _bounded(latex: str) -> str:
    """With its own macros expanded here, where their growth is limited."""
    if any(definer in latex for definer in DEFINERS):
        try:
            latex = expanded(latex, lambda name: None, gaps := Gaps())
        except TooTangled:
            raise FormulaPastLimit(TOO_DEEP) from None
        if gaps.found:
            raise BadFormula("Its macros cannot be expanded.")
    pieces = re.findall(r"%.*|\\[a-zA-Z]+|\\.|[{}]", latex)
    depth = 0
    for piece in pieces:
        depth = max(0, depth + (piece in OPENERS) - (piece in CLOSERS))
        if depth > MAX_DEPTH:
            raise FormulaPastLimit(TOO_DEEP)
    if len(latex) > MAX_LENGTH or sum(it.startswith("\\") for it in pieces) > MAX_COMMANDS:
        raise FormulaPastLimit(
            f"It has over {MAX_LENGTH:,} characters or {MAX_COMMANDS:,} commands."
        )
    return latex
