"""Markdown to HTML that needs nothing else: formulas become MathML, and figures are embedded."""

import base64
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown_it.token import Token
from markupsafe import Markup

from judge.core.findings import Finding
from judge.text.markup import (
    FIGURE_TYPES,
    MATH_TOKENS,
    BadFormula,
    faults_in,
    figure_fault,
    formula_fault,
    markdown_parser,
    to_mathml,
)

TOP_HEADING = 3  # a page's own headings are above the text's


class _Fault(Exception):
    pass


class Prose:
    """Renders any number of texts, and collects their faults in `findings`."""

    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self._parser = markdown_parser()
        for kind in MATH_TOKENS:
            self._parser.add_render_rule(kind, _formula)

    def html(self, text: str, file: Path, line: int | None, is_inline: bool = False) -> Markup:
        """`text` starts at `line` of `file`, whose folder holds its figures.

        With no line the text is a stranger's, and what does not render is shown as typed.
        """
        tokens = self._parser.parse(text)
        for token in tokens if line is None else ():
            _make_harmless(token, file.parent)
        if is_inline and len(tokens) == 3:
            tokens = tokens[1:2]
        headings = [int(token.tag[1]) for token in tokens if token.type == "heading_open"]
        try:
            for token in tokens:
                _adapt(token, file.parent, TOP_HEADING - min(headings, default=0))
            return Markup(self._parser.renderer.render(tokens, self._parser.options, {}))
        except (BadFormula, _Fault):
            faults = faults_in(text, file.parent)
            self.findings += [Finding(file, (line or 0) + offset, why) for offset, why in faults]
            return Markup()


def data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def _make_harmless(token: Token, folder: Path) -> None:
    for inner in token.children or [token]:
        if inner.type in MATH_TOKENS and formula_fault(inner.content):
            inner.type = "code_block" if inner.block else "code_inline"
        elif inner.type == "image" and figure_fault(unquote(str(inner.attrs["src"])), folder):
            inner.type, inner.content = "text", f"[{inner.content or 'figure'}]"


def _adapt(token: Token, folder: Path, heading_shift: int) -> None:
    if token.type in ("heading_open", "heading_close"):
        token.tag = f"h{min(6, int(token.tag[1]) + heading_shift)}"
    if token.type == "table_open":
        token.attrs["tabindex"] = 0  # it scrolls on a phone, so keys must reach it
    for child in token.children or ():
        if child.type == "image":
            # Embedded, an SVG's scripts can never run as part of the site.
            name = unquote(str(child.attrs["src"]))
            if figure_fault(name, folder):
                raise _Fault
            media_type = dict(FIGURE_TYPES)[Path(name).suffix.lower()]
            child.attrs["src"] = data_url(media_type, (folder / name).read_bytes())


def _formula(renderer: Any, tokens: Sequence[Token], place: int, options: Any, env: Any) -> str:
    token = tokens[place]
    if token.type == "math_inline":
        return f'<span class="formula">{to_mathml(token.content)}</span>'
    return f'<span class="formula block" tabindex="0">{to_mathml(token.content, True)}</span>'
