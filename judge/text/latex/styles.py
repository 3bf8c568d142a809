"""The commands that change how text looks."""

from dataclasses import replace

from judge.text.latex import vocabulary
from judge.text.latex.parsing import Node, argument, macro_name, source_of
from judge.text.latex.spans import Style
from judge.text.macros.gaps import Gaps
from judge.text.marks import COLOURS

MAX_MARKS = 4  # inside one another


def switched(style: Style, node: Node, gaps: Gaps) -> Style | None:
    """The style under a command such as \\textbf or \\bf, or None for any other command."""
    match name := macro_name(node):
        case "textbf" | "bf" | "bfseries":
            return replace(style, bold=True)
        case "emph" | "em":
            return replace(style, italic=not style.italic)
        case "textit" | "it" | "itshape" | "textsl" | "sl" | "slshape":
            return replace(style, italic=True)
        case "texttt" | "tt" | "ttfamily" | "path":
            return replace(style, code=True)
        case "rm" | "normalfont" | "rmfamily" | "upshape" | "mdseries":
            return Style(link=style.link, marks=style.marks)
        case "color" | "textcolor":
            return _coloured(style, source_of(argument(node, 1)).strip(), gaps)
    if mark := dict(vocabulary.MARKS).get(name):
        return replace(style, marks=(*style.marks, mark)[-MAX_MARKS:])
    return None


def _coloured(style: Style, colour: str, gaps: Gaps) -> Style:
    marks = tuple(mark for mark in style.marks if mark not in COLOURS)
    if (hue := colour.partition("!")[0].lower()) in COLOURS:
        return replace(style, marks=(*marks, hue))
    if hue != "black":
        gaps.add(colour, "is a colour that is not shown")
    return replace(style, marks=marks)
