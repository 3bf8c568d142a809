"""Do the formulas render, and are the figures there?"""

from collections.abc import Iterator

from judge.authoring.verify.review import Review
from judge.core.problem import Problem
from judge.text.markup import faults_in


def check_text(review: Review) -> None:
    for path, text in _texts(review.problem):
        for offset, message in faults_in(text, review.problem.folder):
            line = review.problem.lines[path] + offset
            review.findings.append(review.problem.finding(line, message))


def _texts(problem: Problem) -> Iterator[tuple[str, str]]:
    """Each piece of Markdown, with its key path."""
    definition = problem.definition
    for key in "statement", "input", "output", "editorial":
        yield key, getattr(definition, key)
    for key in "constraints", "hints":
        yield from ((f"{key}.{place}", text) for place, text in enumerate(getattr(definition, key)))
    for key, field in ("samples", "note"), ("groups", "note"):
        for place, entry in enumerate(getattr(definition, key)):
            yield f"{key}.{place}.{field}", getattr(entry, field)
