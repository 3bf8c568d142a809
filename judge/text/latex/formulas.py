"""LaTeX formulas, reworded for the smaller dialect that our pages render."""

import re

from judge.text.latex.expansion import characters_of
from judge.text.markup import BadFormula, to_mathml

MAX_FORMULA_LENGTH = 4000  # the converter is native code, and recursive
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
    (r"\\(?:mbox|hbox|textnormal|textsc)(?![a-zA-Z])", r"\\text"),
    (r"(\\(?:begin|end))\{split\}", r"\1{aligned}"),
    (r"\s+", " "),
)


def reworded(latex: str) -> str:
    """The formula on one line, with nothing at its ends that would spoil the dollars."""
    for pattern, replacement in REWORDINGS:
        latex = re.sub(pattern, replacement, latex)
    latex = re.sub(r"\\text\{[^{}]*\}", _without_inner_math, latex)
    latex = re.sub(r"\\symbol\{([\d,]*)\}", _spelled_out, latex).strip()
    has_lone_backslash = (len(latex) - len(latex.rstrip("\\"))) % 2
    return latex + " {}" if has_lone_backslash else latex


def renders(latex: str) -> bool:
    if len(latex) > MAX_FORMULA_LENGTH or "$" in re.sub(r"\\.", "", latex):
        return False
    try:
        to_mathml(latex)
    except BadFormula:
        return False
    return True


def _without_inner_math(match: re.Match[str]) -> str:
    return re.sub(r"(?<!\\)\$([^$]+)\$", r"}\1\\text{", match[0])


def _spelled_out(match: re.Match[str]) -> str:
    return re.sub(r"[#$%&_{}]", r"\\\g<0>", " ".join(characters_of(match[1]).split()))
