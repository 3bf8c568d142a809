"""Keeps a problem's rules on imports. Libraries may use among themselves what a learner may not.

The learner's code gets a view of each package that has a rule, and the real one stays as it is.
"""

from __future__ import annotations

import builtins
import functools
import importlib
import os
import sys
import types
from collections.abc import Callable, Iterator, MutableMapping, Sequence
from typing import Any, NoReturn

ALWAYS_ALLOWED = ("__future__", "sys", "typing")
IMPORTERS = ("builtins", "importlib", "sys")  # each offers another way to a module


class ForbiddenImport(ImportError):
    __module__ = "builtins"  # so that a traceback gives only its name


class Guard:
    def __init__(self, allow: Sequence[str] | None, forbid: Sequence[str], folder: str) -> None:
        self._allow = None if allow is None else (*allow, *ALWAYS_ALLOWED)
        self._forbid = [f"builtins.{it}" if hasattr(builtins, it) else it for it in forbid]
        dotted = [it for it in (*self._forbid, *(allow or ())) if "." in it]
        self._watched = {*IMPORTERS, *(it.partition(".")[0] for it in dotted)}
        self._folder = folder + os.sep
        self._real_import = builtins.__import__
        self._views: dict[str, types.ModuleType] = {}

    def install(self, namespace: dict[str, Any]) -> None:
        builtins.__import__ = self._import
        for rule in self._forbid:
            if rule.startswith("builtins."):
                namespace[rule.removeprefix("builtins.")] = _StandIn(rule.removeprefix("builtins."))

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        caller = sys._getframe(1)
        # Libraries in C import with an empty list, under the frame of whoever called them.
        if level or (globals and fromlist == []) or not self._is_learners(caller):
            return self._real_import(name, globals, locals, fromlist, level)
        self._check(name)
        for member in fromlist or ():
            self._check(name if member == "*" else f"{name}.{member}")
        module = self._real_import(name, globals, locals, fromlist, level)
        return self._view(module, name if fromlist else name.partition(".")[0])

    def _import_module(self, name: str, package: str | None = None) -> Any:
        self._check(name)
        return self._view(importlib.import_module(name, package), name)

    def _is_learners(self, frame: Any) -> bool:
        while frame.f_code.co_filename == "<string>" and frame.f_back:  # as under `exec`
            frame = frame.f_back
        return bool(frame.f_code.co_filename.startswith(self._folder))

    def _check(self, name: str) -> None:
        if refused := self._refused(name):
            _refuse(refused)

    def _refused(self, name: str) -> str | None:
        """The name to refuse it by. What leads to something allowed is allowed."""
        for rule in self._forbid:
            if _is_within(name, rule):
                return rule
        own_file = self._folder + name.partition(".")[0]
        if self._allow is None or os.path.exists(f"{own_file}.py") or os.path.isdir(own_file):
            return None
        is_allowed = any(_is_within(name, it) or _is_within(it, name) for it in self._allow)
        return None if is_allowed else name

    def _view(self, module: Any, name: str) -> Any:
        if name.partition(".")[0] not in self._watched:
            return module
        if name not in self._views:
            self._views[name] = _View(module, functools.partial(self._member, module, name))
        return self._views[name]

    def _member(self, module: Any, owner: str, attribute: str) -> Any:
        name = f"{owner}.{attribute}"
        if attribute == "__all__" and not hasattr(module, attribute):
            return [it for it in vars(module) if not it.startswith("_")]
        if attribute.startswith("__"):
            return self._import if attribute == "__import__" else getattr(module, attribute)
        value = getattr(module, attribute)
        if refused := self._refused(name) or self._refused_alias(value, name):
            return _StandIn(refused)
        if name == "importlib.import_module":
            return self._import_module
        if name == "sys.modules":
            return _Modules(self._loaded)
        return self._view(value, name) if isinstance(value, types.ModuleType) else value

    def _refused_alias(self, value: Any, name: str) -> str | None:
        """A package may offer one thing under several names."""
        for rule in self._forbid if callable(value) or isinstance(value, types.ModuleType) else ():
            owner, _, attribute = rule.rpartition(".")
            if rule.partition(".")[0] == name.partition(".")[0]:
                members = getattr(sys.modules.get(owner), "__dict__", {})
                if members.get(attribute) is value:
                    return rule
        return None

    def _loaded(self, name: str) -> Any:
        module = sys.modules[name]
        refused = name not in ("__main__", "solution") and self._refused(name)
        return _StandIn(refused) if refused else self._view(module, name)


class _View(types.ModuleType):
    """It keeps what it has looked up, but for the streams, which others may replace."""

    __slots__ = ("_view_of",)
    stdin = property(lambda self: self._view_of[0].stdin)
    stdout = property(lambda self: self._view_of[0].stdout)
    stderr = property(lambda self: self._view_of[0].stderr)

    def __init__(self, module: types.ModuleType, member: Any) -> None:
        super().__init__(module.__name__, module.__doc__)
        super().__setattr__("_view_of", (module, member))

    def __getattr__(self, attribute: str) -> Any:
        value = vars(self)[attribute] = self._view_of[1](attribute)
        return value

    def __setattr__(self, attribute: str, value: Any) -> None:
        vars(self).pop(attribute, None)
        setattr(self._view_of[0], attribute, value)

    def __dir__(self) -> list[str]:
        return dir(self._view_of[0])


class _StandIn:
    """It refuses only when it is used, so that `from numpy.linalg import *` does no harm."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __call__(self, *arguments: Any, **named: Any) -> NoReturn:
        _refuse(self._name)

    def __getattr__(self, attribute: str) -> NoReturn:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        _refuse(self._name)


class _Modules(MutableMapping):  # type: ignore[type-arg]
    """`sys.modules`, with views in it."""

    def __init__(self, loaded: Callable[[str], Any]) -> None:
        self._loaded = loaded

    def __getitem__(self, name: str) -> Any:
        return self._loaded(name)

    def __setitem__(self, name: str, module: Any) -> None:
        sys.modules[name] = module

    def __delitem__(self, name: str) -> None:
        del sys.modules[name]

    def __iter__(self) -> Iterator[str]:
        return iter(list(sys.modules))

    def __len__(self) -> int:
        return len(sys.modules)


def _is_within(name: str, rule: str) -> bool:
    return f"{name}.".startswith(f"{rule}.")


def _refuse(name: str) -> NoReturn:
    raise ForbiddenImport(f"this problem does not allow {name}")
