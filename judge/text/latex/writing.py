"""Our Markdown, as the LaTeX body of a legacy ICPC statement."""

import re
import unicodedata
from collections.abc import Callable
from urllib.parse import quote, unquote

from markdown_it.tree import SyntaxTreeNode
from pylatexenc.latexencode import unicode_to_latex

from judge.text.latex.formulas import fault_in
from judge.text.markup import markdown_parser

MAX_LIST_DEPTH = 4  # LaTeX refuses deeper lists
MAX_TABLE_CHARACTERS = 80  # a wider table has to wrap its cells
# Braces keep [ and * from being read as an option of the \item or \\ before them.
SPELLINGS = (
    ("[", "{[}"),
    ("]", "{]}"),
    ("*", "{*}"),
    ('"', '"'),
    ("`", r"{\char96}"),
    ("<", r"{\textless}"),
    (">", r"{\textgreater}"),
)
# Commands that our pages know and the statement class does not.
MATH_SYNONYMS = (("lt", "<"), ("gt", ">"), ("bm", r"\boldsymbol"))
OUTSIDE_THE_CLASS = re.compile(r"\\(mathscr|VDash|image)")
MARK_COMMANDS = (
    ("sup", r"\textsuperscript"),
    ("sub", r"\textsubscript"),
    ("struck", r"\sout"),
    ("underlined", r"\underline"),
    *((colour, rf"\textcolor{{{colour}}}") for colour in ("red", "green", "blue")),
    ("orange", r"\textcolor[rgb]{0.9,0.5,0}"),
    ("purple", r"\textcolor[rgb]{0.5,0,0.6}"),
    ("gray", r"\textcolor[rgb]{0.5,0.5,0.5}"),
)
OWN_DISPLAY = re.compile(r"\\begin\{(align|alignat|gather|multline|equation)\*?\}")


def markdown_to_latex(text: str, place_figure: Callable[[str], str | None]) -> str:
    latex = _Writer(place_figure).blocks(SyntaxTreeNode(markdown_parser().parse(text)))
    return latex + "\n" if latex else ""


def escaped(text: str) -> str:
    latex = "".join(map(_escaped_character, text))
    return re.sub(r"([-',])(?=\1)", r"\1{}", latex)  # TeX would join these pairs into one sign


def _escaped_character(character: str) -> str:
    if character in dict(SPELLINGS):
        return dict(SPELLINGS)[character]
    if unicodedata.category(character) == "Cc":
        return character if character == "\n" else " "
    latex = str(unicode_to_latex(character, unknown_char_warning=False))
    if character <= "\xa0":
        return latex
    # The text font lacks Greek and mathematical signs. plasTeX mishandles \ensuremath.
    sign = re.fullmatch(r"\\ensuremath\{(.*)\}", latex)
    if (
        sign
        and "\u0370" <= character <= "\u22ff"
        and not fault_in(sign[1])
        and not OUTSIDE_THE_CLASS.match(sign[1])
    ):
        return f"{{${sign[1]}$}}"
    return character  # statements are UTF-8, and many other commands need further packages


def _code(text: str) -> str:
    latex = escaped(text).replace("'", r"{\char39}")
    return r"\texttt{" + re.sub(r"^ |(?<= ) | (?= )", "~", latex) + "}"


def _listing(code: str) -> str:
    code = code.expandtabs(4).rstrip("\n")
    if re.search(r"\\end\s*\{?verbatim", code):
        return "\\noindent\n" + "\\\\\n".join(_code(line or " ") for line in code.split("\n"))
    return _environment("verbatim", code)


def _formula(latex: str, is_display: bool) -> str:
    if fault_in(latex):  # it could hold any command at all
        return _code(" ".join(latex.split()))
    synonyms = dict(MATH_SYNONYMS)
    latex = re.sub(r"(\\.)|%.*", lambda match: match[1] or "", latex)
    latex = re.sub(r"\\([a-zA-Z]+|.)", lambda match: synonyms.get(match[1], match[0]), latex)
    latex = re.sub(r"\s+", " ", latex)
    if OWN_DISPLAY.match(latex.lstrip()):
        return latex.strip()
    return rf"\[{latex}\]" if is_display else f"${latex or ' '}$"


def _environment(name: str, body: str, options: str = "") -> str:
    return f"\\begin{{{name}}}{options}\n{body}\n\\end{{{name}}}"


def _size(image: SyntaxTreeNode) -> str:
    side, length = next(iter(image.meta.items()), ("width", "60%"))
    if length.endswith("%"):
        return rf"{side}={float(length[:-1]) / 100:g}\text{side}"
    return f"{side}={length.replace('px', 'pt')}"


class _Writer:
    def __init__(self, place_figure: Callable[[str], str | None]) -> None:
        self.place_figure = place_figure

    def blocks(self, parent: SyntaxTreeNode, depth: int = 0) -> str:
        return "\n\n".join(filter(None, (self._block(node, depth) for node in parent.children)))

    def _block(self, node: SyntaxTreeNode, depth: int) -> str:
        match node.type:
            case "heading":
                return r"\section*{" + self._line(node) + "}"
            case "fence" | "code_block":
                return _listing(node.content)
            case "math_block":
                return _formula(node.content, is_display=True)
            case "hr":
                return r"\bigskip"
            case "table":
                return self._table(node)
            case "blockquote" | "bullet_list" | "ordered_list" if depth >= MAX_LIST_DEPTH:
                return self.blocks(node, depth)
            case "list_item":
                return self.blocks(node, depth)
            case "blockquote":
                return _environment("quote", self.blocks(node, depth + 1))
            case "bullet_list" | "ordered_list":
                return self._list(node, depth + 1)
        return self._line(node)

    def _list(self, node: SyntaxTreeNode, depth: int) -> str:
        start = int(node.attrs.get("start", 1))
        items = [
            ("\\item " if start == 1 else f"\\item[{number}.] ") + self.blocks(item, depth)
            for number, item in enumerate(node.children, start)
        ]
        name = "itemize" if node.type == "bullet_list" else "enumerate"
        return _environment(name, "\n".join(items))

    def _table(self, node: SyntaxTreeNode) -> str:
        rows = [row.children for part in node.children for row in part.children]
        columns = [str(cell.attrs.get("style", "l")).rpartition(":")[2][0] for cell in rows[0]]
        widths = [
            max(8, *(len(cell.children[0].content) for cell in column))
            for column in zip(*rows, strict=True)
        ]
        if sum(widths) > MAX_TABLE_CHARACTERS:
            columns = [f"p{{{13 * width / sum(widths):.1f}cm}}" for width in widths]
        head = [text and rf"\textbf{{{text}}}" for text in map(self._line, rows[0])]
        body = [" & ".join(map(self._line, row)) + r" \\" for row in rows[1:]]
        parts = [[" & ".join(head) + r" \\"], body] if any(head) else [body]
        lines = "\n".join([r"\hline", *(it for part in parts if part for it in (*part, r"\hline"))])
        return _environment("center", _environment("tabular", lines, f"{{|{'|'.join(columns)}|}}"))

    def _line(self, parent: SyntaxTreeNode) -> str:
        return "".join(map(self._inline, parent.children))

    def _inline(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "text" | "text_special":
                return escaped(node.content)
            case "softbreak":
                return "\n"
            case "hardbreak":
                return "\\\\\n" if node.previous_sibling else ""
            case "code_inline":
                return _code(node.content)
            case "math_inline" | "math_inline_double":
                return _formula(node.content, is_display=node.type == "math_inline_double")
            case "em":
                return r"\emph{" + self._line(node) + "}"
            case "strong":
                return r"\textbf{" + self._line(node) + "}"
            case "mark" if command := dict(MARK_COMMANDS).get(node.meta["name"]):
                return command + "{" + self._line(node) + "}"
            case "link" if re.match("(?i)https?://|mailto:", str(node.attrs["href"])):
                address = quote(str(node.attrs["href"]), safe="/:?#@=&%+,;()")
                return (
                    r"\href{" + re.sub("[#%&]", r"\\\g<0>", address) + "}{" + self._line(node) + "}"
                )
            case "image":
                if name := self.place_figure(unquote(str(node.attrs["src"]))):
                    return rf"\includegraphics[{_size(node)}]{{{name}}}"
                return r"\emph{" + self._line(node) + "}"
        return self._line(node)
