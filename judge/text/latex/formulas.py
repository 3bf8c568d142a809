"""LaTeX formulas, reworded for the smaller dialect that our pages render."""

import re

from judge.text.latex.numbering import Numbering, Target
from judge.text.latex.parsing import Node, argument, arguments, macro_name, rows_of, source_of
from judge.text.macros.tokens import characters_of
from judge.text.mathml import BadFormula, to_mathml

# Each display environment, and what lays out its rows inside a formula.
DISPLAYS = (
    ("equation", "%s"),
    ("displaymath", "%s"),
    ("align", r"\begin{aligned}%s\end{aligned}"),
    ("alignat", r"\begin{aligned}%s\end{aligned}"),
    ("flalign", r"\begin{aligned}%s\end{aligned}"),
    ("gather", r"\begin{gathered}%s\end{gathered}"),
    ("multline", r"\begin{gathered}%s\end{gathered}"),
    ("eqnarray", r"\begin{array}{rcl}%s\end{array}"),
)
REWORDINGS = (
    (r"\\label\s*\{[^{}]*\}|\\(?:nonumber|notag|ensuremath|xspace)(?![a-zA-Z])", " "),
    (r"\\(?:allowbreak|nobreak|boldmath|begingroup|endgroup)(?![a-zA-Z])", " "),
    (r"\\(?:mbox|hbox|textnormal|textsc)(?![a-zA-Z])", r"\\text"),
    (r"\\textsuperscript\s*(\{[^{}]*\})", r"^{\\text\1}"),
    (r"\\textsubscript\s*(\{[^{}]*\})", r"_{\\text\1}"),
    (r"\\tag\s*\{([^{}]*)\}", r"\\qquad\\text{(\1)}"),
    (r"\\(?:euro|texteuro|EUR)(?![a-zA-Z])", "€"),
    (r"\\(?:nicefrac|sfrac)(?![a-zA-Z])", r"\\tfrac"),
    (r"\\widetilde(?![a-zA-Z])", r"\\tilde"),
    (r"(\\(?:begin|end))\{split\}", r"\1{aligned}"),
    (r"\s+", " "),
)


def display(environment: Node, numbering: Numbering) -> str:
    """The environment as one formula, whose rows carry their numbers."""
    name = environment.environmentname
    is_numbered = not name.endswith("*") and name != "displaymath"
    has_one_number = name.rstrip("*") in ("equation", "multline")
    rows = []
    for row in [environment.nodelist] if has_one_number else rows_of(environment.nodelist):
        latex, commands = source_of(row), {macro_name(node): node for node in row}
        if arguments(tag := commands.get("tag")):
            numbering.current = Target("equation", source_of(argument(tag)))
        elif is_numbered and latex.strip() and not commands.keys() & {"nonumber", "notag"}:
            latex += rf"\tag{{{numbering.step('equation')}}}"
        for key in re.findall(r"\\label\s*\{([^{}]*)\}", latex):
            numbering.label(key)
        rows.append(latex)
    return dict(DISPLAYS)[name.rstrip("*")] % r"\\".join(rows)


def reworded(latex: str) -> str:
    """The formula on one line, with nothing at its ends that would spoil the dollars."""
    for pattern, replacement in REWORDINGS:
        latex = re.sub(pattern, replacement, latex)
    latex = re.sub(r"(\\text[a-z]*\{)(?:[^{}]|\{[^{}]*\})*\}", _without_inner_math, latex)
    latex = re.sub(r"\\symbol\{([\d,]*)\}", _spelled_out, latex).strip()
    has_lone_backslash = (len(latex) - len(latex.rstrip("\\"))) % 2
    return latex + " {}" if has_lone_backslash else latex


def fault_in(latex: str) -> str | None:
    if "$" in re.sub(r"\\.", "", latex):
        return "It holds another formula."
    try:
        to_mathml(latex)
    except BadFormula as error:
        return str(error)
    return None


def _without_inner_math(text: re.Match[str]) -> str:
    return re.sub(r"(?<!\\)\$([^$]+)\$", lambda inner: "}" + inner[1] + text[1], text[0])


def _spelled_out(match: re.Match[str]) -> str:
    text = re.sub(r"[#$%&_{}\\]", r"\\\g<0>", characters_of(match[1]))
    return re.sub(r"\s", "~", text.replace(r"\\", r"\textbackslash{}"))
