"""Applies a problem's rules on what may be submitted, and adds the files that it includes."""

from pathlib import PurePosixPath

from judge.core.cells import has_cells
from judge.core.problem import Problem
from judge.core.source import Driver, Source
from judge.errors import UsageError
from judge.languages.language import Language, Product
from judge.languages.projects import assembled, entry_among
from judge.languages.table import PYPY, PYTHON

DRIVEN = (PYTHON.id, PYPY.id)


def as_submitted(source: Source, language: Language, problem: Problem) -> Source:
    """Raises UsageError if the source may not be submitted."""
    rules = problem.admission
    if rules.languages and language.id not in rules.languages:
        allowed = ", ".join(rules.languages)
        raise UsageError(f"{problem.id} does not allow {language.name}. Use one of: {allowed}.")
    if rules.code_bytes and sum(len(it) for _, it in source.files) > rules.code_bytes:
        raise UsageError(f"{problem.id} allows {rules.code_bytes} bytes of code. Shorten yours.")
    source = with_driver(source, language, problem)
    if not (included := rules.included.get(language.id, rules.included.get(""))):
        return source
    if language.product is Product.CLASSES and not source.helpers:
        from judge.languages.java import file_name

        source = source._replace(name=file_name(source.content, source.name))
    suffixes = language.suffixes or (PurePosixPath(source.name).suffix,)
    driver = entry_among([name for name in included if name.endswith(suffixes)])
    whole = assembled(dict(source.files) | included, language, driver or source.name)
    # The problem's header wins over the user's copy of it.
    return whole._replace(
        headers=tuple(it for it in source.headers if it.name not in included),
        inclusions=tuple(it for it in source.inclusions if it.includer not in included),
    )


def with_driver(source: Source, language: Language, problem: Problem) -> Source:
    """Raises UsageError if the problem asks for a function, and this is not Python."""
    check_language(problem, language)
    if language.id not in DRIVEN:
        return source
    if has_cells(source.content) and (signature := problem.definition.signature):
        from judge.languages.broken_cells import without_broken_cells

        source = source._replace(content=without_broken_cells(source.content, signature.name))
    driver = problem.definition.driver
    if source.driver and source.driver.probe_seconds:
        driver = (driver or Driver())._replace(probe_seconds=source.driver.probe_seconds)
    return source._replace(driver=driver)


def check_language(problem: Problem, language: Language) -> None:
    if problem.definition.function and language.id not in DRIVEN:
        raise UsageError(f"{problem.id} asks for a Python function. Write it in Python.")
