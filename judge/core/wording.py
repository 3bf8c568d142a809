"""How answers are compared, in words, taken from the settings so that the two cannot drift."""

from judge.core.definition import Comparison, Measure


def tolerance_in_words(settings: Comparison) -> str:
    sentences = []
    if settings.tolerance is not None:
        error = "absolute or relative" if settings.measure is Measure.EITHER else settings.measure
        bound = f"{settings.tolerance:g}".replace("e-0", "e-")
        article = "a" if settings.measure is Measure.RELATIVE else "an"
        sentences.append(f"Reals may have {article} {error} error of up to {bound}.")
        sentences.append("Exponents, as in 2.5e-07, are fine.")
    if settings.ignore_case:
        sentences.append("Letter case does not matter.")
    return " ".join(sentences)
