"""A problem's limits and checking in words, taken from its settings so that they cannot drift."""

from judge.engine.interaction import HOW_TO_FLUSH
from judge.problem.model import Problem
from judge.problem.schema import Measure


def limits_in_words(problem: Problem) -> str:
    limits = problem.definition.limits
    return f"{limits.time:g} s of CPU time and {limits.memory} MiB of memory per test"


def checking_in_words(problem: Problem) -> str:
    settings = problem.definition.checker
    sentences = ["Any right answer is accepted."] if problem.checker else []
    if problem.interactor:
        sentences.append(f"This problem is interactive. {HOW_TO_FLUSH}")
    if settings.tolerance is not None:
        error = "absolute or relative" if settings.measure is Measure.EITHER else settings.measure
        bound = f"{settings.tolerance:g}".replace("e-0", "e-")
        sentences.append(
            f"Reals may have an {error} error of up to {bound}.".replace("an r", "a r")
        )
        sentences.append("Exponents, as in 2.5e-07, are fine.")
    if settings.ignore_case:
        sentences.append("Letter case does not matter.")
    return " ".join(sentences)
