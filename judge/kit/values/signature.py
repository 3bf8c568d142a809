"""A function problem's signature: its parameters, and what its annotations make of literals."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from judge.kit.values.reading import LiteralReader, NotALiteral

LINE_WIDTH = 64  # longer arguments get a line each
ARRAYS = ("ndarray", "array", "arraylike")
LISTS = ("list", "sequence", "iterable")
ITERATORS = ("iterator", "generator", "iterable")
ELEMENT_TYPE = re.compile(r"\b(bool|complex|float|u?int)(\d*)_?\b")


class Parameter(NamedTuple):
    name: str
    annotation: ast.expr | None
    is_optional: bool
    is_keyword_only: bool


class Signature:
    def __init__(self, text: str) -> None:
        """Raises ValueError, whose message completes 'The signature ...'."""
        header = text.strip().removeprefix("def ").removesuffix(":")
        try:
            (node,) = ast.parse(f"def {header}: pass").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            raise ValueError("is not the first line of a Python function") from None
        assert isinstance(node, ast.FunctionDef)
        given = node.args
        if given.vararg or given.kwarg:
            raise ValueError("has *args or **kwargs, but each argument needs a name")
        if given.args and given.args[0].arg == "self":
            del given.args[0]
        positional = [*given.posonlyargs, *given.args]
        first_optional = len(positional) - len(given.defaults)
        self.name = node.name
        self.returns = node.returns
        self.parameters = [
            Parameter(it.arg, it.annotation, place >= first_optional, False)
            for place, it in enumerate(positional)
        ] + [
            Parameter(it.arg, it.annotation, default is not None, True)
            for it, default in zip(given.kwonlyargs, given.kw_defaults)
        ]
        self._node = node

    def __str__(self) -> str:
        return ast.unparse(self._node).rpartition(":\n")[0]

    @property
    def takes_arrays(self) -> bool:
        return any(mentions_array(it.annotation) for it in self.parameters)

    @property
    def returns_iterator(self) -> bool:
        return _outline(self.returns)[0] in ITERATORS

    def read(self, text: bytes) -> list[Any]:
        """An input's plain values. Besides a literal a line, it may be a call as we show them."""
        reader = LiteralReader(text)
        is_call = reader.takes(f"{self.name}(".encode())
        values: list[Any] = []
        while not (reader.takes(b")") if is_call else reader.at_end()):
            expected = [it.name for it in self.parameters[len(values) :]][:1]
            if (keyword := reader.keyword()) and [keyword] != expected:
                raise reader.fault(f"'{keyword}' is not the next parameter of {self}")
            values.append(reader.value())
            reader.takes(b",")
        reader.end()
        self.check_count(len(values))
        return values

    def arguments(self, text: bytes) -> list[Any]:
        """An input's values as the function gets them. Raises NotALiteral."""
        arguments = []
        for parameter, value in zip(self.parameters, self.read(text)):
            try:
                arguments.append(converted(value, parameter.annotation))
            except (TypeError, ValueError, OverflowError):
                wanted = ast.unparse(parameter.annotation or ast.Constant(None))
                raise NotALiteral(f"{parameter.name} cannot be made a {wanted}") from None
        return arguments

    def check_count(self, count: int) -> None:
        left_out = self.parameters[count:]
        if count > len(self.parameters) or not all(it.is_optional for it in left_out):
            names = ", ".join(it.name for it in self.parameters)
            found = "1 value" if count == 1 else f"{count} values"
            raise NotALiteral(f"{self.name}({names}) needs a value for each argument, not {found}")

    def split(self, arguments: Sequence[Any]) -> tuple[list[Any], dict[str, Any]]:
        """Those passed by position, and those passed by name."""
        pairs = list(zip(self.parameters, arguments))
        by_name = {it.name: value for it, value in pairs if it.is_keyword_only}
        return [value for it, value in pairs if not it.is_keyword_only], by_name

    def call_with(self, literals: Sequence[str]) -> str:
        positional, by_name = self.split(literals)
        named = [f"{name}={text}" for name, text in by_name.items()]
        parts = [*positional, *named]
        if len(parts) > 1 and sum(map(len, parts)) > LINE_WIDTH:
            return "".join([f"{self.name}(\n", *(f"    {it},\n" for it in parts), ")"])
        return f"{self.name}({', '.join(parts)})"


def mentions_array(annotation: ast.expr | None) -> bool:
    kind, inner = _outline(annotation)
    return kind in ARRAYS or any(map(mentions_array, inner))


def is_tuple(annotation: ast.expr | None) -> bool:
    return _outline(annotation)[0] == "tuple"


def converted(value: Any, annotation: ast.expr | None) -> Any:
    """Lists become arrays, tuples or sets where the annotation says so, at any depth."""
    kind, inner = _outline(annotation)
    if value is None:
        return None
    if kind in ARRAYS:
        return _array(value, inner)
    if isinstance(value, dict) and kind in ("dict", "mapping") and len(inner) == 2:
        return dict(zip(value, _each(list(value.values()), inner[1])))
    if not isinstance(value, (list, tuple, set)):
        return value
    if kind in ("union", "optional"):
        containers = [it for it in inner if _is_container(it)]
        as_typed = [it for it in containers if _outline(it)[0] == type(value).__name__]
        return converted(value, next(iter(as_typed or containers), None))
    if kind == "tuple" and len(inner) == len(value) and not any(map(_is_ellipsis, inner)):
        return tuple(map(converted, value, inner))
    if kind not in (*LISTS, "tuple", "set", "frozenset"):
        return value
    makers = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}
    return makers.get(kind, type(value))(_each(value, inner[0] if inner else None))


def _each(values: Any, annotation: ast.expr | None) -> Any:
    return [converted(it, annotation) for it in values] if _is_container(annotation) else values


def _is_container(annotation: ast.expr | None) -> bool:
    kind, inner = _outline(annotation)
    if kind in ("union", "optional"):
        return any(map(_is_container, inner))
    return kind in (*ARRAYS, *LISTS, "tuple", "set", "frozenset", "dict", "mapping")


def _array(value: Any, inner: list[ast.expr]) -> Any:
    import numpy  # which only some problems need, and PyPy may lack

    named = ELEMENT_TYPE.search(ast.unparse(inner[-1])) if inner else None
    return numpy.array(value, dtype=named[1] + named[2] if named else None)


def _is_ellipsis(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value is Ellipsis


def _outline(annotation: ast.expr | None) -> tuple[str, list[ast.expr]]:
    """Its last name in lower case, and what is in its brackets."""
    if isinstance(annotation, ast.Constant) and isinstance(annotation.value, str):
        try:
            return _outline(ast.parse(annotation.value, mode="eval").body)
        except SyntaxError:
            return "", []
    if isinstance(annotation, ast.BinOp):
        return "union", [annotation.left, annotation.right]
    if isinstance(annotation, ast.Subscript):
        inner = annotation.slice
        return _outline(annotation.value)[0], inner.elts if isinstance(inner, ast.Tuple) else [
            inner
        ]
    return getattr(annotation, "attr", getattr(annotation, "id", "")).lower(), []
