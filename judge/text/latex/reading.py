"""The LaTeX statement of an ICPC package, as our Markdown. Nothing is lost without a report."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from markdown_it.token import Token
from pylatexenc import latexwalker

from judge.text.latex import formulas, parsing, sizes, spans, styles, symbols, tables, vocabulary
from judge.text.latex.numbering import ITEM_COUNTERS, Numbering, Target, item_form
from judge.text.latex.parsing import Node, argument, macro_name, source_of
from judge.text.latex.spans import PARAGRAPH_END, SPACE, Span, Style
from judge.text.macros.expansion import expanded
from judge.text.macros.gaps import Gap, Gaps, TooTangled
from judge.text.macros.tokens import characters_of
from judge.text.markup import MATH_TOKENS, markdown_parser

MAX_LENGTH = 200_000
REFERENCES = ("ref", "eqref", "autoref", "cref", "Cref", "nameref")
FindFigure = Callable[[str], str]  # raises NoFigure


class NoFigure(Exception):
    """The message says why, and what to do."""


class Reading(NamedTuple):
    markdown: str
    gaps: list[Gap]


def read_latex(
    text: str, find_figure: FindFigure, read_input: Callable[[str], str | None]
) -> Reading:
    """A text too long or too broken to parse comes back as a block of code."""
    try:
        markdown = _converted(text, find_figure, read_input, gaps := Gaps())
    except Exception as error:  # on malformed text pylatexenc fails with errors of any type
        reason = error if isinstance(error, TooTangled) else "it is malformed or nested too deeply"
        markdown = spans.fenced(text.encode(errors="replace").decode())
        (gaps := Gaps()).add("The whole statement", f"is shown as typed, because {reason}")
    return Reading(markdown + "\n" if markdown else "", list(gaps.found))


def latex_as_plain_text(text: str) -> str:
    """For a title, where even a formula has to be plain."""
    markdown = read_latex(text, str, lambda name: None).markdown
    pieces = (it for token in markdown_parser().parse(markdown) for it in token.children or [token])
    return "".join(map(_plain_piece, pieces)).strip()


def _plain_piece(token: Token) -> str:
    if token.type == "mark_open":
        return {"sup": "^", "sub": "_"}.get(token.meta["name"], "")
    is_formula = token.type in MATH_TOKENS
    return str(symbols.TABLES.latex_to_text(token.content)) if is_formula else token.content


def _converted(
    text: str, find_figure: FindFigure, read_input: Callable[[str], str | None], gaps: Gaps
) -> str:
    if len(text) > MAX_LENGTH:
        raise TooTangled(f"it is longer than {MAX_LENGTH:,} characters")
    source = expanded(text, read_input, gaps)
    nodes = parsing.parse(source, gaps)
    first = _Reader(find_figure, {}, Gaps())
    if r"\label" in source:  # a reference may come before its label, so LaTeX too reads twice
        first.read(nodes, Style())
    return spans.as_blocks(_Reader(find_figure, first.numbering.labels, gaps).read(nodes, Style()))


def _heading(level: int, title: Sequence[Span]) -> Span:
    line = spans.as_line(title)
    return spans.block(line and "#" * level + " " + line, title)


def _between(before: str, inner: Sequence[Span], after: str, style: Style) -> list[Span]:
    return [Span("text", before, style), *inner, Span("text", after, style)]


class _Place(NamedTuple):
    """What the enclosing environments have set."""

    float_kind: str = "figure"
    is_subfigure: bool = False
    line_share: float = 1  # of the page's width
    enumerations: int = 0


class _Reader:
    def __init__(self, find_figure: FindFigure, labels: Mapping[str, Target], gaps: Gaps) -> None:
        self.find_figure = find_figure
        self.labels = labels
        self.gaps = gaps
        self.numbering = Numbering()
        self.place = _Place()
        self.figure_folders = [""]

    def read(self, nodes: Sequence[Node], style: Style) -> list[Span]:
        result: list[Span] = []
        outer_styles: list[Style] = []
        follows_unknown = False
        for node in nodes:
            name = macro_name(node)
            if name == "begingroup":
                outer_styles.append(style)
            elif name == "endgroup":
                style = outer_styles.pop() if outer_styles else style
            elif switched := styles.switched(style, node, self.gaps):
                if parsing.arguments(node) and name != "color":
                    result += self.read(argument(node), switched)
                else:
                    style = switched
            elif follows_unknown and isinstance(node, latexwalker.LatexGroupNode):
                result += _between("{", self.read(node.nodelist, style), "}", style)
                continue
            elif (known := self._node(node, style)) is not None:
                result += known
            else:
                self.gaps.add(f"\\{name}", "is not understood, and is shown as typed")
                result += self._as_typed(node, style)
                follows_unknown = True
                continue
            follows_unknown = False
        return result

    def _as_typed(self, node: Node, style: Style) -> list[Span]:
        typed = [Span("text", f"\\{macro_name(node)}", replace(style, code=True))]
        if node.macro_post_space:
            typed.append(SPACE)
        for given in filter(None, parsing.arguments(node)):
            before, after = getattr(given, "delimiters", ("", ""))
            typed += _between(
                before, self.read(getattr(given, "nodelist", [given]), style), after, style
            )
        return typed

    def _node(self, node: Node, style: Style) -> list[Span] | None:
        """None for a command that is not understood."""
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
                return self._formula(source_of(node.nodelist), style, node.displaytype == "display")
            case latexwalker.LatexMacroNode():
                return self._macro(node, style)
            case latexwalker.LatexEnvironmentNode():
                outer = self.place, self.numbering.current
                inner = self._environment(node, style)
                self.place, self.numbering.current = outer
                return inner
            case latexwalker.LatexSpecialsNode(specials_chars=typed) if typed == "&" or (
                style.code and typed != "~"
            ):
                return [Span("text", typed, style)]
        return [Span("text", symbols.TABLES.node_to_text(node), style)]

    def _macro(self, node: Node, style: Style) -> list[Span] | None:
        name, last = macro_name(node), argument(node)
        if level := dict(vocabulary.HEADINGS).get(name):
            title = self.read(last, Style())
            self.numbering.current = Target("section", f"“{spans.as_plain_text(title).strip()}”")
            return [_heading(level, title)]
        if heading := dict(vocabulary.NAMED_HEADINGS).get(name):
            return [_heading(2, [Span("text", heading)])]
        if name in vocabulary.LINE_ENDS:
            return [Span("break")]
        if name in vocabulary.PARAGRAPH_ENDS:
            return [PARAGRAPH_END]
        if name in vocabulary.SPACES:
            return [Span("text", " ", style)]
        if quads := dict(vocabulary.WIDE_SPACES).get(name):
            return [Span("text", spans.QUAD * quads, style)]
        if vocabulary.is_among(name, vocabulary.SILENT_MACROS):
            return []
        if vocabulary.is_among(name, vocabulary.WRAPPER_MACROS):
            return self.read(last, style)
        if name in REFERENCES:
            return [Span("text", self._cited(name, source_of(last)), style)]
        match name:
            case "symbol":
                return [Span("text", characters_of(source_of(last)), style)]
            case "verbatim":
                return [self._listing(last)]
            case "ensuremath":
                return self._formula(source_of(last), style, is_display=False)
            case "url" | "href":
                return self.read(last, self._linked(style, node))
            case "footnote" | "footnotetext":
                return _between(" (", self.read(last, style), ")", style)
            case "enquote":
                return _between("“", self.read(last, style), "”", style)
            case "uppercase" | "MakeUppercase":
                return [spans.in_capitals(span) for span in self.read(last, style)]
            case "phantom" | "hphantom":
                return [Span("text", "\xa0" * len(self._plain(last)), style)]
            case "item":  # outside any list
                return [PARAGRAPH_END, *self._item([node], style)]
            case "rule" if sizes.is_zero(source_of(argument(node, 1))):
                return []
            case "cellcolor" | "rowcolor":
                self.gaps.add(f"\\{name}", "is left out, since tables have no colours here")
                return []
            case "label":
                self.numbering.label(source_of(last))
                return []
            case "setcounter" | "addtocounter" if re.fullmatch(r"-?[0-9]{1,6}", source_of(last)):
                counts, counter = self.numbering.counts, source_of(argument(node, 0))
                before = counts[counter] if name == "addtocounter" else 0
                counts[counter] = before + int(source_of(last))
                return []
            case "graphicspath":
                self.figure_folders = ["", *re.findall(r"\{([^{}]*)\}", source_of(last))[:10]]
                return []
            case "includegraphics":
                return [self._graphics(last, source_of(argument(node, 1)))]
            case "illustration":
                return [PARAGRAPH_END, *self._illustration(node), PARAGRAPH_END]
            case "caption" | "subcaption" | "captionof":
                return self._caption(node)
            case "subfigure" | "subfloat":
                letter = self.numbering.step_part("figure")
                words = self.read(argument(node, 1) or argument(node, 0), Style(italic=True))
                caption = [Span("text", f"({letter}) ", Style(italic=True)), *words]
                return [
                    PARAGRAPH_END,
                    *self.read(last, style),
                    PARAGRAPH_END,
                    *caption,
                    PARAGRAPH_END,
                ]
        symbol = symbols.symbol_for(node)
        return None if symbol is None else [Span("text", symbol, style)]

    def _plain(self, nodes: Sequence[Node]) -> str:
        return spans.as_plain_text(self.read(nodes, Style(code=True)))

    def _listing(self, nodes: Sequence[Node]) -> Span:
        parts = self.read(nodes, Style(code=True))
        if any(part.style.marks or part.kind == "math" for part in parts):
            self.gaps.add(
                r"\begin{alltt}", "has scripts, marks or formulas that are shown as plain"
            )
        code = re.sub(r"\A[ \t]*\n", "", spans.as_plain_text(parts)).rstrip()
        return spans.block(spans.fenced(code), [Span("text", code, Style(code=True))])

    def _cited(self, command: str, key: str) -> str:
        if key in self.labels:
            return self.labels[key].cited(command)
        self.gaps.add(f"\\{command}{{{key}}}", "refers to nothing that is numbered or titled")
        return "??"

    def _linked(self, style: Style, node: Node) -> Style:
        address = self._plain(argument(node, 0)).strip()
        if address.lower().startswith(("http://", "https://", "mailto:")):
            return replace(style, link=address)
        if macro_name(node) == "url":  # which shows the address anyway
            return style
        if ":" not in (file := address.removeprefix("run:")):
            return replace(style, link=file)
        self.gaps.add(address, "is no web address or file of the package, so it is not linked")
        return style

    def _formula(self, source: str, style: Style, is_display: bool) -> list[Span]:
        reference = rf"\\({'|'.join(REFERENCES)})\{{([^{{}}]*)\}}"
        cited = re.sub(reference, lambda it: f"\\text{{{self._cited(it[1], it[2])}}}", source)
        if not (latex := formulas.reworded(cited)):
            return []
        if fault := formulas.fault_in(latex):
            reason = fault.rstrip(".")
            self.gaps.add(source.strip(), f"is a formula that is shown as typed: {reason}")
            code = Span("text", latex, replace(style, code=True))
            return [PARAGRAPH_END, code, PARAGRAPH_END] if is_display else [code]
        inline = Span("math", latex, style)
        return [spans.block(f"$$\n{latex}\n$$", [inline]) if is_display else inline]

    def _graphics(self, name: Sequence[Node], options: str) -> Span:
        if ignored := re.search(r"\b(?:angle|trim|viewport|page)\b[^,]*", options):
            self.gaps.add(ignored[0], "is not applied to its figure")
        return self._figure(name, sizes.figure_size(options, self.place.line_share))

    def _figure(self, nodes: Sequence[Node], size: str) -> Span:
        name, reasons = self._plain(nodes).strip(), []
        for folder in self.figure_folders:
            try:
                return spans.image(self.find_figure(folder + name), size)
            except NoFigure as error:
                reasons.append(str(error))
        self.gaps.add_sentence(name, reasons[0])
        return Span("text", "[figure]")

    def _illustration(self, node: Node) -> list[Span]:
        figure = self._figure(argument(node, 1), "width=100%")
        credit = self.read(argument(node), Style())
        share = sizes.line_share(source_of(argument(node, 0)) + r"\textwidth") or 0.3
        return [spans.aside(figure, credit, share)]

    def _caption(self, node: Node) -> list[Span]:
        name, kind = macro_name(node), self.place.float_kind
        if name == "captionof":
            kind = source_of(argument(node, 1))
        if argument(node, 0):  # a star
            lead = ""
        elif name == "subcaption" or self.place.is_subfigure:
            lead = f"({self.numbering.step_part(kind)}) "
        else:
            lead = f"{kind.title()} {self.numbering.step(kind)}: "
        italic = Style(italic=True)
        words = self.read(argument(node), italic)
        return [PARAGRAPH_END, Span("text", lead, italic), *words, PARAGRAPH_END]

    def _environment(self, node: Node, style: Style) -> list[Span]:
        name, body = node.environmentname.rstrip("*"), node.nodelist
        if name == "math":
            return self._formula(source_of(body), style, is_display=False)
        if name in dict(formulas.DISPLAYS):
            return self._formula(formulas.display(node, self.numbering), style, is_display=True)
        match name:
            case "Input" | "Output" | "Interaction":
                return [_heading(2, [Span("text", name)]), *self.read(body, style), PARAGRAPH_END]
            case "itemize" | "compactitem" | "description":
                before, *items = parsing.split(body, lambda child: macro_name(child) == "item")
                contents = [self._item(item, style) for item in items]
                return [*self.read(before, style), spans.listed(contents)]
            case "enumerate" | "compactenum":
                return self._enumeration(node, style)
            case "tabular" | "tabularx" | "tabulary" | "longtable":
                self.place = self.place._replace(float_kind="table")
                return tables.table(node, lambda cell: self.read(cell, style), self.gaps)
            case "quote" | "quotation" | "verse":
                quoted = self.read(body, style)
                return [spans.block(re.sub(r"(?m)^(?!\Z)", "> ", spans.as_blocks(quoted)), quoted)]
            case "tikzpicture" | "picture" | "pspicture":
                fate = "is a drawing that only LaTeX can make. Include it as a PDF or an image"
                self.gaps.add(rf"\begin{{{name}}}", fate)
                return [PARAGRAPH_END, Span("text", "[figure]"), PARAGRAPH_END]
            case "figure" | "table" | "wrapfigure" | "wraptable":
                self.place = self.place._replace(float_kind=(kind := name.removeprefix("wrap")))
                if r"\caption" in source_of(body):  # for a label that comes before it
                    self.numbering.current = Target(kind, str(self.numbering.counts[kind] + 1))
            case "minipage" | "subfigure" | "subtable":
                share = self.place.line_share * (sizes.line_share(source_of(argument(node))) or 1)
                self.place = self.place._replace(line_share=share, is_subfigure=name != "minipage")
            case _ if name not in vocabulary.PLAIN_ENVIRONMENTS.split():
                self.gaps.add(rf"\begin{{{name}}}", "is not understood, so only its text is shown")
                body = [*filter(None, parsing.arguments(node)), *body]
        return [PARAGRAPH_END, *self.read(body, style), PARAGRAPH_END]

    def _enumeration(self, node: Node, style: Style) -> list[Span]:
        depth = min(self.place.enumerations, len(ITEM_COUNTERS) - 1)
        self.place = self.place._replace(enumerations=depth + 1)
        options, counter = source_of(argument(node)), ITEM_COUNTERS[depth]
        if start := re.search(r"start\s*=\s*\{?([0-9]{1,6})", options):
            self.numbering.counts[counter] = int(start[1]) - 1
        elif "resume" not in options:
            self.numbering.counts[counter] = 0
        before, *items = parsing.split(node.nodelist, lambda child: macro_name(child) == "item")
        lead, labels, contents = self.read(before, style), [], []
        for item in items:
            has_own_label = any(parsing.arguments(item[0]))
            form = item_form(options, depth)
            labels.append("" if has_own_label else self.numbering.step_item(counter, form))
            contents.append(self._item(item, style))
        return [*lead, spans.enumerated(labels, contents)]

    def _item(self, nodes: Sequence[Node], style: Style) -> list[Span]:
        label = self.read(argument(nodes[0]), replace(style, bold=True))
        return [*label, SPACE, *self.read(nodes[1:], style)]
