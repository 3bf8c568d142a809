"""The LaTeX statement of an ICPC package, as our Markdown."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from textwrap import dedent

from pylatexenc import latexwalker
from pylatexenc.latex2text import LatexNodes2Text

from judge.text.latex import formulas, parsing, spans
from judge.text.latex.expansion import characters_of, expanded
from judge.text.latex.parsing import Node, argument, macro_name, source_of
from judge.text.latex.spans import PARAGRAPH_END, SPACE, Span, Style

MAX_LENGTH = 200_000
MAX_COLUMN_SPAN = 30
HEADINGS = (("section", 2), ("subsection", 3), ("subsubsection", 4), ("paragraph", 4))
LINE_ENDS = ("\\", "newline", "linebreak", "tabularnewline")
PARAGRAPH_ENDS = ("par", "item", "smallskip", "medskip", "bigskip", "newpage", "clearpage")
SPACES = (" ", "\n", "hspace", "hfill", "quad", "qquad", "enspace", "space")
ACCENTS = frozenset("'`\"^~=.cHkbdruv")
# What pylatexenc's tables lack, or give as a look-alike of the ASCII character.
EXTRA_SYMBOLS = (
    ("LaTeX", "LaTeX"),
    ("TeX", "TeX"),
    ("textbar", "|"),
    ("textless", "<"),
    ("textgreater", ">"),
    ("textunderscore", "_"),
    ("textquotedbl", '"'),
    ("textasciicircum", "^"),
    (",", "\xa0"),
    ("-", ""),
    ("%", "%"),
    ("textasciigrave", "`"),
    ("textquotesingle", "'"),
)


def latex_to_markdown(
    text: str, find_figure: Callable[[str], str | None], read_input: Callable[[str], str | None]
) -> str:
    """A text too long or too broken to parse comes back as a block of code."""
    try:
        if len(text) > MAX_LENGTH:
            raise parsing.TooTangled
        source = expanded(text, read_input)
        markdown = spans.as_blocks(
            _Reader(source, find_figure).read(parsing.parse(source), Style())
        )
    except Exception:  # on malformed text pylatexenc fails with errors of any type
        markdown = spans.fenced(text.encode(errors="replace").decode())
    return markdown + "\n" if markdown else ""


def _switched(style: Style, name: str) -> Style | None:
    """The style under a command such as \\textbf or \\bf, or None for any other command."""
    match name:
        case "textbf" | "bf" | "bfseries":
            return replace(style, bold=True)
        case "emph" | "em" | "textit" | "it" | "itshape" | "textsl" | "sl" | "underline":
            return replace(style, italic=True)
        case "texttt" | "tt" | "ttfamily":
            return replace(style, code=True)
        case "rm" | "normalfont":
            return Style(link=style.link)
    return None


def _split(nodes: Sequence[Node], is_divider: Callable[[Node], bool]) -> list[list[Node]]:
    """Every part but the first starts with its divider."""
    parts: list[list[Node]] = [[]]
    for node in nodes:
        if is_divider(node):
            parts.append([])
        parts[-1].append(node)
    return parts


def _label_numbers(source: str) -> dict[str, str]:
    """Figures and tables, by their place among those with captions."""
    counts: Counter[str] = Counter()
    numbers, kind = {}, "figure"
    pattern = r"\\begin\{(?:wrap)?(figure|table|equation)|\\(caption)\b|\\label\{([^{}]*)\}"
    for opened, caption, label in re.findall(pattern, source):
        kind = opened or kind
        counts[kind] += bool(caption) or opened == "equation"
        if label:
            numbers[label] = str(counts[kind] or "?")
    return numbers


def _formula(source: str, style: Style, is_display: bool) -> list[Span]:
    latex = formulas.reworded(source)
    if not latex:
        return []
    if not formulas.renders(latex):
        code = Span("text", latex, replace(style, code=True))
        return [PARAGRAPH_END, code, PARAGRAPH_END] if is_display else [code]
    inline = Span("math", latex, style)
    return [spans.block(f"$$\n{latex}\n$$", [inline]) if is_display else inline]


def _heading(level: int, title: Sequence[Span]) -> Span:
    line = spans.as_line(title)
    return spans.block(line and "#" * level + " " + line, title)


class _Reader:
    def __init__(self, source: str, find_figure: Callable[[str], str | None]) -> None:
        self.find_figure = find_figure
        self.label_numbers = _label_numbers(source)
        self.symbols = LatexNodes2Text()

    def read(self, nodes: Sequence[Node], style: Style) -> list[Span]:
        result: list[Span] = []
        for node in nodes:
            switched = _switched(style, macro_name(node))
            if switched and parsing.arguments(node):
                result += self.read(argument(node), switched)
            elif switched:
                style = switched
            else:
                result += self._node(node, style)
        return result

    def _node(self, node: Node, style: Style) -> list[Span]:
        match node:
            case latexwalker.LatexCharsNode():
                text = node.chars if style.code else re.sub("`", "\u2018", node.chars)
                parts = [
                    Span("text", part, style) for part in re.sub(" +", " ", text).split("\n\n")
                ]
                return [span for part in parts for span in (PARAGRAPH_END, part)][1:]
            case latexwalker.LatexGroupNode():
                return self.read(node.nodelist, style)
            case latexwalker.LatexMathNode():
                return _formula(source_of(node.nodelist), style, node.displaytype == "display")
            case latexwalker.LatexMacroNode():
                return self._macro(node, style)
            case latexwalker.LatexEnvironmentNode():
                return [PARAGRAPH_END, *self._environment(node, style), PARAGRAPH_END]
            case latexwalker.LatexSpecialsNode() if style.code and node.specials_chars != "~":
                return [Span("text", node.specials_chars, style)]
        return [Span("text", self.symbols.node_to_text(node), style)]

    def _macro(self, node: Node, style: Style) -> list[Span]:
        name, last = macro_name(node), argument(node)
        if name in dict(HEADINGS):
            return [_heading(dict(HEADINGS)[name], self.read(last, Style()))]
        if name in LINE_ENDS:
            return [Span("break")]
        if name in PARAGRAPH_ENDS:
            return [PARAGRAPH_END]
        if name in SPACES:
            return [Span("text", " ", style)]
        if parsing.is_among(name, parsing.SILENT_MACROS):
            return []
        if parsing.is_among(name, parsing.WRAPPER_MACROS):
            return self.read(last, style)
        match name:
            case "symbol":
                return [Span("text", characters_of(source_of(last)), style)]
            case "verbatim":
                code = dedent(self._plain(last)).strip("\n").rstrip()
                return [spans.block(spans.fenced(code), [Span("text", code, Style(code=True))])]
            case "ensuremath":
                return _formula(source_of(last), style, is_display=False)
            case "url" | "href":
                address = self._plain(argument(node, 0)).strip()
                is_safe = address.lower().startswith(("http://", "https://", "mailto:"))
                return self.read(last, replace(style, link=address) if is_safe else style)
            case "footnote":
                note = self.read(last, style)
                return [Span("text", " (", style), *note, Span("text", ")", style)]
            case "ref" | "eqref" | "autoref" | "cref" | "Cref":
                return [Span("text", self.label_numbers.get(source_of(last), "?"), style)]
            case "includegraphics":
                return self._figure(last, [])
            case "illustration":
                return [PARAGRAPH_END, *self._figure(argument(node, 1), last), PARAGRAPH_END]
            case "caption":
                return [PARAGRAPH_END, *self.read(last, Style(italic=True)), PARAGRAPH_END]
        return self._symbol_or_arguments(node, style)

    def _symbol_or_arguments(self, node: Node, style: Style) -> list[Span]:
        name = macro_name(node)
        if name in dict(EXTRA_SYMBOLS):
            return [Span("text", dict(EXTRA_SYMBOLS)[name], style)]
        if name in ACCENTS and not source_of(argument(node)):
            return [Span("text", "" if name.isalpha() else name, style)]
        known = self.symbols.latex_context.get_macro_spec(name)
        symbol = getattr(known, "simplify_repl", None)
        if isinstance(symbol, str) and "%" not in symbol:  # a % marks a template for arguments
            return [Span("text", symbol, style)]
        if name in ACCENTS and re.fullmatch(r"\w+|\\[ijo] ?", source_of(argument(node))):
            return [Span("text", self.symbols.node_to_text(node), style)]
        return self.read([given for given in parsing.arguments(node) if given], style)

    def _plain(self, nodes: Sequence[Node]) -> str:
        return spans.as_plain_text(self.read(nodes, Style(code=True)))

    def _figure(self, name: Sequence[Node], caption: Sequence[Node]) -> list[Span]:
        words = self.read(caption, Style(italic=True))
        if found := self.find_figure(self._plain(name).strip()):
            return [spans.image(found, words)]
        return words if spans.as_line(words) else [Span("text", "[figure]")]

    def _environment(self, node: Node, style: Style) -> list[Span]:
        name, body = node.environmentname.rstrip("*"), node.nodelist
        if name in dict(formulas.DISPLAYS):
            return _formula(dict(formulas.DISPLAYS)[name] % source_of(body), style, is_display=True)
        match name:
            case "Input" | "Output" | "Interaction":
                return [_heading(2, [Span("text", name)]), *self.read(body, style)]
            case "itemize" | "enumerate" | "description":
                before, *items = _split(body, lambda child: macro_name(child) == "item")
                contents = [self._item(item, style) for item in items]
                return [*self.read(before, style), spans.listed(contents, name == "enumerate")]
            case "tabular" | "tabularx" | "longtable":
                return self._table(node, style)
            case "quote" | "quotation":
                quoted = self.read(body, style)
                return [spans.block(re.sub(r"(?m)^(?!\Z)", "> ", spans.as_blocks(quoted)), quoted)]
            case "tikzpicture" | "picture":
                return [Span("text", "[figure]")]
        return self.read(body, style)

    def _item(self, nodes: Sequence[Node], style: Style) -> list[Span]:
        label = self.read(argument(nodes[0]), replace(style, bold=True))
        return [*label, SPACE, *self.read(nodes[1:], style)]

    def _table(self, node: Node, style: Style) -> list[Span]:
        rows = []
        for line in _split(
            node.nodelist, lambda child: macro_name(child) in ("\\", "tabularnewline")
        ):
            row: list[list[Span]] = []
            for cell in _split(line, lambda child: getattr(child, "specials_chars", "") == "&"):
                row.append(self.read([c for c in cell if c.latex_verbatim() != "&"], style))
                for wide in (child for child in cell if macro_name(child) == "multicolumn"):
                    count = source_of(argument(wide, 0)).strip()[:3]
                    row += [[]] * (min(int(count), MAX_COLUMN_SPAN) - 1 if count.isdecimal() else 0)
            if any(map(spans.as_line, row)):
                rows.append(row)
        columns = source_of([child for child in argument(node) if hasattr(child, "chars")])
        return [spans.tabulated(rows, re.sub("[^lcrpmbX]", "", columns))] if rows else []
