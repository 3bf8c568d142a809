"""A problem's limits and checking in words, taken from its settings so that they cannot drift."""

from judge.core.definition import Files
from judge.core.problem import Problem
from judge.core.rulings import HOW_TO_FLUSH
from judge.core.wording import tolerance_in_words
from judge.engine.time_limit import known_limit, stand_in_limit
from judge.languages.host import Host
from judge.storage.cache import Cache


def time_limit_of(problem: Problem) -> float | None:
    """None for a package whose limit has yet to be measured."""
    return known_limit(problem, Cache.default())


def limits_in_words(problem: Problem) -> str:
    seconds, memory = time_limit_of(problem), f"{problem.definition.limits.memory} MiB of memory"
    if seconds is None and (stand_in := stand_in_limit(problem, Host.detect())):
        return f"{memory} per test, and {stand_in:g} s of CPU time in place of a measured limit"
    if seconds is None:
        return f"{memory} per test, and a time limit that your first run measures"
    return f"{seconds:g} s of CPU time and {memory} per test"


def files_in_words(files: Files) -> str:
    sentences = []
    if files.input:
        sentences.append(f"Read the input from the file `{files.input}`, not from standard input.")
    if files.output:
        sentences.append(f"Write the answer to the file `{files.output}`, not to standard output.")
    return " ".join(sentences)


def checking_in_words(problem: Problem) -> str:
    sentences = [files_in_words(problem.definition.files)]
    if problem.interactor:
        sentences.append(f"This problem is interactive. {HOW_TO_FLUSH}")
    elif problem.checkers:
        sentences.append("Any right answer is accepted.")
    definition = problem.definition
    if definition.function:
        sentences.append("What the function returns is judged, and what it prints is not.")
    sentences.append(tolerance_in_words(definition.checker, is_printed=not definition.function))
    if problem.tests and (rules := problem.tests[-1].settings.rules) and rules.same_spaces:
        sentences.append("Spaces and line ends must be exactly as in the answer.")
    return " ".join(filter(None, sentences))
