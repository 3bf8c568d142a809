"""Formulas as plain Unicode, by way of their MathML."""

import itertools
import re
from xml.etree.ElementTree import Element, ParseError

from judge.text.mathml import BadFormula, FormulaPastLimit, as_tree, to_mathml

PLAIN = "0123456789+−=()aehijklmnoprstuvx"  # noqa: RUF001
LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"
RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵉʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛˣ"
ACCENTS = (("¯", "\u0304"), ("‾", "\u0304"), ("^", "\u0302"), ("ˆ", "\u0302"), ("~", "\u0303"))  # noqa: RUF001
UNSPACED = "()[]{}|‖⌊⌋⌈⌉⟨⟩!/′…."  # noqa: RUF001


def formula_as_text(latex: str, is_block: bool = False) -> str:
    """A formula that does not parse is shown as typed."""
    try:
        text = _Writer("\n" if is_block else "; ").write(as_tree(to_mathml(latex)))
    except FormulaPastLimit as error:
        return f"[The formula {latex[:30]}... is not shown. {error}]"
    except (BadFormula, ParseError):
        return latex
    text = re.sub("[\u2061-\u2064]", "", text.replace("\u00a0", " "))
    text = re.sub(r"(?:·\s*){2}·", "...", text)
    text = re.sub(r"(?<=\d) (?=\d{3}\b)", ",", text)
    return "\n".join(" ".join(line.split()).replace("( ", "(") for line in text.split("\n"))


class _Writer:
    def __init__(self, row_break: str) -> None:
        self._row_break = row_break

    def write(self, node: Element) -> str:
        parts = [self.write(child) for child in node]
        for place, (child, after) in enumerate(itertools.pairwise(node)):
            is_factor = after.tag != "mo" or after.text == "∑" or after.text == "("
            if _is_fraction(child) and is_factor and node.tag in ("math", "mrow", "mtd", "msqrt"):
                parts[place] = f"({parts[place].strip()}) "  # 1/2 x could be read as 1/(2x)
        text = node.text or ""
        match node.tag:
            case "mo" if text in (",", ";"):
                return f"{text} "
            case "mo" if text == "\u2061":  # applies a function such as ln
                return "" if node.get("rspace") == "0" else "\u2061 "
            case "mo" if text not in UNSPACED and node.get("rspace") != "0":
                return f" {text} "
            case "mspace":
                return " " if node.get("width") else ""
            case "msub" | "munder":
                return parts[0].rstrip() + script(parts[1], "_") + _gap(node)
            case "mover" if node.get("accent"):
                return parts[0] + dict(ACCENTS).get(parts[1].strip(), parts[1].strip())
            case "msup" | "mover":
                return parts[0].rstrip() + script(parts[1], "^")
            case "msubsup" | "munderover":
                scripts = script(parts[1], "_") + script(parts[2], "^")
                return parts[0].rstrip() + scripts + _gap(node)
            case "mfrac" if node.get("linethickness") == "0":
                return f"{parts[0]} choose {parts[1]}"
            case "mfrac":
                return f"{_grouped(parts[0])}/{_grouped(parts[1])} "
            case "menclose" if "strike" in node.get("notation", ""):
                return f"~~{''.join(parts).strip()}~~"
            case "msqrt":
                return f"√{_grouped(''.join(parts))}"
            case "mroot":
                return f"{_grouped(parts[0])}^(1/{parts[1]})"
            case "mtr":
                return " ".join(parts)
            case "mtable":
                return self._row_break.join(parts)
        return re.sub("\u2061 (?=[([])", "", text + "".join(parts)).replace(" )", ")")


def _is_fraction(node: Element) -> bool:
    return node.tag == "mfrac" and node.get("linethickness") != "0"


def _gap(node: Element) -> str:
    """A space after a sum's or a product's limits."""
    return " " if node[0].tag == "mo" and (node[0].text or "") not in UNSPACED else ""


def script(text: str, sign: str) -> str:
    """Raised if the sign is ^, and lowered if it is _."""
    text = "".join(text.split())
    if text in ("⊤", "T") and sign == "^":  # noqa: RUF001
        return "ᵀ"
    if text == "′":  # noqa: RUF001
        return text
    if all(character in PLAIN for character in text):
        return text.translate(str.maketrans(PLAIN, RAISED if sign == "^" else LOWERED))
    return sign + (text if len(text) == 1 else f"({text})")


def _grouped(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"[\d.]+|√?\w\W?|√?\([^()]*\)", text) else f"({text})"
