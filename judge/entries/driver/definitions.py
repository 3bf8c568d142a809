"""Runs what a file defines. A statement that fails does not cost the others."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Callable
from typing import Any

from judge.core.cells import has_cells
from judge.entries.driver.statements import Statement, statements_for


class NoFunction(Exception):
    """The message is for the learner."""


class Definitions:
    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace
        self._path: str = namespace["__file__"]
        self._is_notebook = False
        self._failures: dict[str, BaseException] = {}  # by the names that they left undefined

    def choose(self, source: bytes, name: str) -> list[Statement]:
        self._is_notebook = has_cells(source)
        return statements_for(name, ast.parse(source, self._path), self._path, self._is_notebook)

    def run(self, statements: list[Statement]) -> None:
        for statement in statements:
            try:
                exec(statement.code, self._namespace)
            except BaseException as error:
                is_fatal = statement.is_import and not self._is_notebook
                if is_fatal or isinstance(error, MemoryError):
                    raise
                self._failures.update(dict.fromkeys(statement.binds, error))
                if statement.is_needed and not isinstance(error, SystemExit):
                    sys.__excepthook__(type(error), error, error.__traceback__)

    def function(self, name: str) -> Callable[..., Any]:
        """A method will do, as in LeetCode's `class Solution`."""
        if callable(found := self._namespace.get(name)):
            return found  # type: ignore[no-any-return]
        own = {
            key: value
            for key, value in self._namespace.items()
            if callable(value) and getattr(value, "__module__", "") == self._namespace["__name__"]
        }
        for key in sorted(own, key=lambda key: key != "Solution"):
            if isinstance(own[key], type) and callable(getattr(own[key], name, None)):
                return getattr(own[key](), name)  # type: ignore[no-any-return]
        if failure := self._failures.get(name) or self._failures.get("Solution"):
            raise failure
        others = f" It defines {', '.join(list(own)[:5])}." if own else ""
        raise NoFunction(f"The program defines no function called {name}.{others}")

    def cause_of(self, error: BaseException) -> BaseException:
        """A name is undefined because the statement that was to define it failed."""
        seen = []
        while isinstance(error, NameError) and error not in seen:
            seen.append(error)
            named = re.match(r"name '(\w+)'", str(error))
            if named:
                error = self._failures.get(named[1]) or self._failures.get("*") or error
        return error
