"""Contests time Python on PyPy, so a package's limit may be out of CPython's reach."""

from judge.core.problem import Problem
from judge.core.source import Source
from judge.languages.choose import language_named
from judge.languages.language import Language
from judge.languages.locate import is_installed
from judge.languages.python import imports_numpy


def pypy_for(problem: Problem, source: Source, language: Language) -> Language | None:
    if not (problem.was_timed_on_pypy and language.id == "python"):
        return None
    if imports_numpy(source):
        return None
    return pypy if is_installed(pypy := language_named("pypy")) else None
