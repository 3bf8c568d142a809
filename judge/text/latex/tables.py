"""A tabular's rows and cells. LaTeX marks no heading, so one is told by its looks."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from judge.text.latex import spans
from judge.text.latex.parsing import Node, argument, macro_name, rows_of, source_of, split
from judge.text.latex.spans import Cell, Span
from judge.text.macros.gaps import Gaps

MAX_COLUMN_SPAN = 99
RULES = ("hline", "midrule", "cline", "cmidrule", "hhline")


def table(node: Node, read: Callable[[Sequence[Node]], list[Span]], gaps: Gaps) -> list[Span]:
    lines = rows_of(node.nodelist)
    rows = [[_cell(nodes, read) for nodes in _cells_of(line)] for line in lines]
    if len(rows[-1]) == 1 and not spans.as_line(rows[-1][0].spans):
        del rows[-1], lines[-1]  # only rules follow the last row's end
    if not rows:
        return []
    if any(span.is_tall for row in rows for cell in row for span in cell.spans):
        gaps.add(rf"\begin{{{node.environmentname}}}", "has a cell whose lines are run together")
    heading = []
    if _has_heading(lines, rows):
        heading = [cell._replace(spans=list(map(_unbold, cell.spans))) for cell in rows.pop(0)]
    return [spans.tabulated(heading, rows, _alignments(source_of(argument(node)), gaps))]


def _cells_of(line: Sequence[Node]) -> list[list[Node]]:
    first, *others = split(line, lambda node: getattr(node, "specials_chars", "") == "&")
    return [first, *(cell[1:] for cell in others)]


def _cell(nodes: Sequence[Node], read: Callable[[Sequence[Node]], list[Span]]) -> Cell:
    wide = next((node for node in nodes if macro_name(node) == "multicolumn"), None)
    count = re.fullmatch(r" ?([1-9][0-9]{0,3}) ?", source_of(argument(wide, 0)))
    return Cell(read(nodes), min(int(count[1]), MAX_COLUMN_SPAN) if count else 1)


def _has_heading(lines: Sequence[Sequence[Node]], rows: Sequence[Sequence[Cell]]) -> bool:
    """Whether the first row alone is bold, or is ruled off from rows that are not."""
    if len(rows) < 2:
        return False
    if _is_bold(rows[0]) and not _is_bold(rows[1]):
        return True
    rules = [[name for name in map(macro_name, line) if name in RULES] for line in lines[1:]]
    if len(rules) == 1:  # a frame around two rows makes a grid
        return bool(rules[0]) and (
            rules[0] != ["hline"] or "hline" not in map(macro_name, lines[0])
        )
    return len(rules[0]) > min(map(len, rules[1:]))


def _is_bold(row: Sequence[Cell]) -> bool:
    words = [it for cell in row for it in cell.spans if it.kind == "text" and it.content.strip()]
    return bool(words) and all(span.style.bold for span in words)


def _unbold(span: Span) -> Span:
    return replace(span, style=replace(span.style, bold=False))


def _alignments(columns: str, gaps: Gaps) -> str:
    """A letter for each column."""
    if re.search(r"[@!]\{[^\\{}\s]|\$|\\(?:tt|bf|it)", columns):
        gaps.add(columns, "adds text or a style to a table's columns, which is not shown")
    repeated = r"\*\{?([0-9]{1,2})\}?\{((?:[^{}]|\{[^{}]*\})*)\}"
    columns = re.sub(repeated, lambda found: found[2] * int(found[1]), columns[:500])
    return re.sub(r"\{(?:[^{}]|\{[^{}]*\})*\}|[^a-zA-Z]", "", columns)
