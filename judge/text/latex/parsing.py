"""pylatexenc's parser, taught the commands of statements and kept from running long."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from pylatexenc import latexwalker
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from judge.text.latex import vocabulary
from judge.text.macros.gaps import Gaps, TooTangled

Node: TypeAlias = Any  # pylatexenc has no annotations


class _Walker(latexwalker.LatexWalker):  # type: ignore[misc]
    def __init__(self, source: str, context: Any, gaps: Gaps) -> None:
        super().__init__(source, context)
        self.gaps = gaps
        self.tokens_read = 0

    def get_token(self, *args: Any, **kwargs: Any) -> Any:
        """The parser rereads arguments that it could not finish, in exponential time at worst."""
        self.tokens_read += 1
        if self.tokens_read > 3 * len(self.s) + 5000:
            raise TooTangled("too many of its arguments are never closed")
        return super().get_token(*args, **kwargs)

    def _report_ignore_parse_error(self, error: Any) -> None:
        near = self.s[error.pos or 0 :][:30].strip() or "The end"
        self.gaps.add(near, f"is not valid LaTeX, and may be shown wrongly: {error.msg[:80]}")


def parse(source: str, gaps: Gaps) -> list[Node]:
    context = latexwalker.get_default_latex_context_db()
    macros = vocabulary.SILENT_MACROS + vocabulary.WRAPPER_MACROS + vocabulary.OTHER_MACROS
    context.add_context_category(
        "statements",
        macros=[MacroSpec(name, form) for form, names in macros for name in names.split()],
        environments=[
            EnvironmentSpec(name, form)
            for form, names in vocabulary.ENVIRONMENTS
            for name in names.split()
        ],
        prepend=True,
    )
    source += r" \relax"  # or a command at the very end could not look for its options
    nodes, start, length = _Walker(source, context, gaps).get_latex_nodes()
    if source[start + length :].strip():
        raise TooTangled("it is not valid LaTeX")
    return list(nodes)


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


def split(nodes: Sequence[Node], is_divider: Callable[[Node], bool]) -> list[list[Node]]:
    """Every part but the first starts with its divider."""
    parts: list[list[Node]] = [[]]
    for node in nodes:
        if is_divider(node):
            parts.append([])
        parts[-1].append(node)
    return parts


def rows_of(nodes: Sequence[Node]) -> list[list[Node]]:
    first, *others = split(nodes, lambda node: macro_name(node) in vocabulary.ROW_ENDS)
    return [first, *(row[1:] for row in others)]
