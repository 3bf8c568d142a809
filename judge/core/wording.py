"""A problem's rules in words, taken from the settings so that the two cannot drift."""

from judge.core.definition import Comparison, Imports, Layout, Measure
from judge.core.problem import Group, Problem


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
    if settings.layout is Layout.EXACT:
        sentences.append(
            "Spaces and line breaks count, except at the end of a line or of the text."
        )
    return " ".join(sentences)


def scoring_in_words(problem: Problem) -> str:
    """As Markdown. Empty if the score is simply all or nothing."""
    scored = [group for group in problem.groups if group.points]
    if len(scored) == 1 and not scored[0].has_partial_credit:
        return ""
    return "\n".join(
        f"- `{it.name}`: {it.points:.4g} points. {group_in_words(it)}" for it in scored
    )


def group_in_words(group: Group) -> str:
    if not group.has_partial_credit:
        return group.note
    note = group.note.rstrip()
    stop = "." if note and note[-1] not in ".!?" else ""
    return f"{note}{stop} Each of its {len(group.tests)} tests earns an equal share.".lstrip()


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
