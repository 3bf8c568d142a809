"""A problem's rules in words, taken from the settings so that the two cannot drift."""

from judge.core.definition import Comparison, Imports, Measure


def tolerance_in_words(settings: Comparison, is_printed: bool = True) -> str:
    sentences = []
    if settings.tolerance is not None:
        error = "absolute or relative" if settings.measure is Measure.EITHER else settings.measure
        bound = f"{settings.tolerance:g}".replace("e-0", "e-")
        article = "a" if settings.measure is Measure.RELATIVE else "an"
        sentences.append(f"Reals may have {article} {error} error of up to {bound}.")
    if settings.tolerance is not None and is_printed:
        sentences.append("Exponents, as in 2.5e-07, are fine.")
    if settings.ignore_case:
        sentences.append("Letter case does not matter.")
    return " ".join(sentences)


def imports_in_words(rules: Imports) -> str:
    """As Markdown."""
    sentences = []
    if rules.allow:
        sentences.append(f"You may import only {_listed(rules.allow, 'and')}.")
    elif rules.allow is not None:
        sentences.append("You may not import anything.")
    if rules.forbid:
        sentences.append(f"You may not use {_listed(rules.forbid, 'or')}.")
    return " ".join(sentences)


def _listed(names: list[str], conjunction: str) -> str:
    *others, last = (f"`{name}`" for name in names)
    return f"{', '.join(others)} {conjunction} {last}" if others else last
