"""LaTeX's lengths, as far as figures need them."""

import re

NUMBER = r"[0-9]{1,4}(?:\.[0-9]{0,4})?|\.[0-9]{1,4}"


def line_share(length: str) -> float | None:
    """The 0.4 of 0.4\\textwidth."""
    found = re.fullmatch(rf" ?({NUMBER})? ?\\(?:textwidth|linewidth|columnwidth|hsize) ?", length)
    return float(found[1] or 1) if found else None


def figure_size(options: str, enclosing_share: float) -> str:
    """From the options of \\includegraphics, in our Markdown's terms. Empty for its own size."""
    given = dict(re.findall(r"\b(width|height)\s*=\s*\{?([^,}]*)", options))
    if share := line_share(given.get("width", "")):
        return f"width={min(100, 100 * share * enclosing_share):.0f}%"
    for side in "width", "height":
        if found := re.fullmatch(rf"({NUMBER}) ?(cm|mm|in|pt|em|px) ?", given.get(side, "")):
            return f"{side}={float(found[1]):g}{found[2]}"
    return ""


def is_zero(length: str) -> bool:
    return bool(re.fullmatch(r"0(?:\.0*)? ?[a-z]{2}", length))
