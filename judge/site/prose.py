"""Markdown to HTML that needs nothing else: formulas become MathML, and figures are embedded."""

import base64
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from markdown_it.token import Token
from markupsafe import Markup

from judge.core.findings import Finding
from judge.core.problem import Problem
from judge.site.fitting import fitted_formula, table_width
from judge.site.links import NotPublished, linked_file
from judge.text.figures import figure_fault, read_figure
from judge.text.marks import COLOURS
from judge.text.markup import MATH_TOKENS, faults_in, formula_fault, markdown_parser
from judge.text.mathml import BadFormula

TOP_HEADING = 3  # a page's own headings are above the text's


class _Fault(Exception):
    pass


class Prose:
    """Renders any number of texts, for pages from which `root` leads to the site's top."""

    def __init__(self, root: str = "") -> None:
        self.root = root
        self.findings: list[Finding] = []
        self.notes: list[str] = []  # on what is amiss, but stops no build
        self.files: dict[str, Path] = {}  # that the texts link to, by their names in the site
        self._parser = markdown_parser()
        for kind in MATH_TOKENS:
            self._parser.add_render_rule(kind, _formula)

    def html(
        self,
        text: str,
        file: Path,
        line: int | None,
        is_inline: bool = False,
        problem: Problem | None = None,
    ) -> Markup:
        """`text` starts at `line` of `file`, whose folder holds its figures.

        With no line the text is a stranger's, and what does not render is shown as typed.
        """
        tokens = self._parser.parse(text)
        for token in tokens if line is None else ():
            _make_harmless(token, file.parent)
        if is_inline and len(tokens) == 3:
            tokens = tokens[1:2]
        _shift_headings(tokens)
        try:
            for token in (inner for outer in tokens for inner in outer.children or [outer]):
                if token.type == "link_open":
                    self._follow(token, file, line, problem)
                _adapt(token, file.parent)
            for table in _runs(tokens, "table"):
                _adapt_table(table)
            return Markup(self._parser.renderer.render(tokens, self._parser.options, {}))
        except (BadFormula, _Fault):
            faults = faults_in(text, file.parent)
            self.findings += [Finding(file, (line or 0) + offset, why) for offset, why in faults]
            return Markup()

    def _follow(self, link: Token, file: Path, line: int | None, problem: Problem | None) -> None:
        try:
            found = linked_file(str(link.attrs["href"]), file, problem)
        except NotPublished as error:
            self.notes.append(str(Finding(file, line, str(error))))
            return
        if found:
            name, self.files[name] = found
            fragment = "".join(str(link.attrs["href"]).partition("#")[1:])
            link.attrs["href"] = self.root + quote(name, errors="surrogateescape") + fragment
            if not name.endswith(".pdf"):
                link.attrs["download"] = ""


def data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def _make_harmless(token: Token, folder: Path) -> None:
    token.meta.pop("fault", None)
    for inner in token.children or [token]:
        if inner.type in MATH_TOKENS and formula_fault(inner.content):
            inner.type = "code_block" if inner.block else "code_inline"
        elif inner.type == "image" and figure_fault(unquote(str(inner.attrs["src"])), folder):
            inner.type, inner.content = "text", f"[{inner.content or 'figure'}]"


def _shift_headings(tokens: Sequence[Token]) -> None:
    headings = [token for token in tokens if token.type in ("heading_open", "heading_close")]
    shift = TOP_HEADING - min((int(token.tag[1]) for token in headings), default=0)
    for token in headings:
        token.tag = f"h{min(6, int(token.tag[1]) + shift)}"


def _adapt(token: Token, folder: Path) -> None:
    if "fault" in token.meta:
        raise _Fault
    if token.type == "image":
        _embed(token, folder)
    elif token.type == "mark_open" and token.meta["name"] in COLOURS:
        token.attrs["class"] = token.meta["name"]
    elif token.type == "mark_open" and token.meta["name"] == "aside":
        token.attrs |= {"class": "aside", "style": f"float: right; width: {token.meta['number']}%"}


def _embed(image: Token, folder: Path) -> None:
    """Embedded, an SVG's scripts can never run as part of the site."""
    name = unquote(str(image.attrs["src"]))
    if figure_fault(name, folder) or not (figure := read_figure(folder / name)):
        raise _Fault
    image.attrs["src"] = data_url(figure.media_type, figure.content)
    if size := image.meta or (figure.width and {"width": f"{figure.width}px"}):
        image.attrs["style"] = "; ".join(f"{side}: {length}" for side, length in size.items())


def _runs(tokens: Sequence[Token], kind: str) -> Iterator[Sequence[Token]]:
    """The tokens of each element of a kind that does not nest."""
    start = 0
    for place, token in enumerate(tokens):
        if token.type == f"{kind}_open":
            start = place
        elif token.type == f"{kind}_close":
            yield tokens[start : place + 1]


def _adapt_table(tokens: Sequence[Token]) -> None:
    rows = [[it for it in row if it.type == "inline"] for row in _runs(tokens, "tr")]
    # It scrolls on a phone, so keys must reach it.
    tokens[0].attrs |= {"tabindex": 0, "style": f"--ems: {table_width(rows)}"}
    if not any(cell.content for cell in rows[0]):
        tokens[0].attrs["class"] = "grid"
        _hide(next(_runs(tokens, "thead")))
    for row in _runs(tokens, "tr"):
        cells = [*_runs(row, "th"), *_runs(row, "td")]
        for place, (start, content, _) in enumerate(cells):
            for mark in content.children or ():
                if mark.type == "mark_open" and mark.meta["name"] == "columns":
                    start.attrs |= {"colspan": mark.meta["number"], "style": "text-align: center"}
                    for covered in cells[place + 1 : place + mark.meta["number"]]:
                        _hide(covered)


def _hide(tokens: Sequence[Token]) -> None:
    for token in tokens:
        token.hidden = True


def _formula(renderer: Any, tokens: Sequence[Token], place: int, options: Any, env: Any) -> str:
    is_block = tokens[place].type != "math_inline"
    mathml, width = fitted_formula(tokens[place].content, is_block)
    kind = 'class="formula block" tabindex="0"' if is_block else 'class="formula"'
    return f'<span {kind} style="--ems: {max(1, width)}">{mathml}</span>'
