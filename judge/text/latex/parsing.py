"""pylatexenc's parser, taught the commands of statements and kept from running long."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from pylatexenc import latexwalker
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

Node: TypeAlias = Any  # pylatexenc has no annotations

# Arguments in pylatexenc's notation: { is required, [ is optional, * is an optional star.
SILENT_MACROS = (
    ("", "nextsample remainingsamples hline hrule maketitle verb"),
    ("[", "toprule midrule bottomrule pagebreak nopagebreak"),
    ("{", "problemname label cline phantom pagestyle thispagestyle hypersetup graphicspath"),
    ("*{", "vspace"),
    ("[{", "documentclass usepackage color cellcolor rowcolor captionsetup cmidrule lstset"),
    ("{{", "setlength addtolength setcounter addtocounter fontsize"),
    ("[{{", "rule"),
    ("{{{", "definecolor"),
    ("*{[[{{", "newenvironment renewenvironment"),
)
# Of these only the last argument is text.
WRAPPER_MACROS = (
    ("[{{", "textcolor colorbox parbox"),
    ("[[{", "makebox framebox subfigure subfloat"),
    ("{{", "scalebox raisebox rotatebox"),
    ("{{{", "resizebox multicolumn multirow"),
)
OTHER_MACROS = (
    ("{", "symbol verbatim centerline"),
    ("{{", "href"),
    ("{{{", "illustration"),
    ("*[{", "caption paragraph includegraphics"),
)
ENVIRONMENTS = (
    ("[{", "tabular longtable subfigure"),
    ("{[{", "tabular* tabularx"),
    ("[[[{", "minipage"),
    ("[{[{", "wrapfigure wraptable"),
    ("{", "multicols"),
)


class TooTangled(Exception):
    pass


class _BoundedWalker(latexwalker.LatexWalker):  # type: ignore[misc]
    """The parser rereads arguments that it could not finish, which can take exponential time."""

    tokens_read = 0

    def get_token(self, *args: Any, **kwargs: Any) -> Any:
        self.tokens_read += 1
        if self.tokens_read > 3 * len(self.s) + 5000:
            raise TooTangled
        return super().get_token(*args, **kwargs)


def parse(source: str) -> list[Node]:
    context = latexwalker.get_default_latex_context_db()
    macros = SILENT_MACROS + WRAPPER_MACROS + OTHER_MACROS
    context.add_context_category(
        "statements",
        macros=[MacroSpec(name, form) for form, names in macros for name in names.split()],
        environments=[
            EnvironmentSpec(name, form) for form, names in ENVIRONMENTS for name in names.split()
        ],
        prepend=True,
    )
    return list(_BoundedWalker(source, context).get_latex_nodes()[0])


def is_among(name: str, macros: Sequence[tuple[str, str]]) -> bool:
    return any(name in names.split() for _, names in macros)


def macro_name(node: Node) -> str:
    return str(getattr(node, "macroname", ""))


def arguments(node: Node) -> list[Node]:
    """None stands for an optional argument that is left out."""
    return list(getattr(getattr(node, "nodeargd", None), "argnlist", ()))


def argument(node: Node, index: int = -1) -> list[Node]:
    """The nodes inside one argument, or none if it is missing."""
    given = arguments(node)
    if not -len(given) <= index < len(given) or given[index] is None:
        return []
    return list(getattr(given[index], "nodelist", [given[index]]))


def source_of(nodes: Sequence[Node]) -> str:
    return "".join(node.latex_verbatim() for node in nodes)
