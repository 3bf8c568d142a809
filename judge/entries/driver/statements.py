"""Which top-level statements are run before a function is called.

Trial calls are left out, as they may be slow or leave state behind. A notebook also trains, plots
and answers other problems, so there only what can bear on the function is run.
"""

from __future__ import annotations
import __future__

import ast
import dis
import functools
import types
from collections.abc import Iterable, Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
# Annotations are not evaluated, so `List[int]` needs no import.
FLAGS = __future__.annotations.compiler_flag
# These change how all later code behaves.
SETTINGS = """
    filterwarnings getcontext manual_seed seed set_default_dtype set_int_max_str_digits setcontext
    seterr setrecursionlimit simplefilter stack_size
"""
SHOWING = ("ax", "axes", "display", "fig", "plt", "print", "px", "sns")  # their usual names
ARITHMETIC = (ast.Constant, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop)
REFLECTION = frozenset(("eval", "exec", "globals"))


class Statement:
    def __init__(self, node: ast.stmt, path: str) -> None:
        self.node = node
        self.code = compile(ast.Module([node], []), path, "exec", FLAGS, dont_inherit=True)
        self.is_import = isinstance(node, IMPORTS)
        self.is_needed = False

    @functools.cached_property
    def binds(self) -> set[str]:
        """With those whose items or attributes it assigns, and * for whatever that imports."""
        names = _operands([self.code], "STORE_NAME", "STORE_GLOBAL")
        if isinstance(self.node, ast.ImportFrom) and self.node.names[0].name == "*":
            names.add("*")
        for target in self.node.targets if isinstance(self.node, ast.Assign) else ():
            names.update(filter(None, [_root(target)]))
        return names

    @functools.cached_property
    def mentions(self) -> set[str]:
        """The global names in it, in its functions too."""
        return _operands(_nested(self.code), "LOAD_NAME", "LOAD_GLOBAL", "STORE_GLOBAL")

    @functools.cached_property
    def attributes(self) -> set[str]:
        return _operands(_nested(self.code), "LOAD_ATTR", "LOAD_METHOD", "LOOKUP_METHOD")


def statements_for(name: str, tree: ast.Module, path: str, is_notebook: bool) -> list[Statement]:
    statements = [Statement(node, path) for node in tree.body]
    if not is_notebook and all(isinstance(it, (*DEFINITIONS, *IMPORTS)) for it in tree.body):
        return statements
    return _Choice(name, statements).chosen(is_notebook)


def needed_names(name: str, tree: ast.Module) -> set[str]:
    """The global names that the function depends on, and that nothing here defines."""
    statements = [Statement(node, "") for node in tree.body]
    choice = _Choice(name, statements)
    defined = {it for statement in statements for it in statement.binds}
    return choice.needed - defined - ({name} if choice.classes else set())


class _Choice:
    def __init__(self, name: str, statements: list[Statement]) -> None:
        self._name = name
        self._functions: dict[str, list[Statement]] = {}
        for it in statements:
            if isinstance(it.node, FUNCTIONS):
                self._functions.setdefault(it.node.name, []).append(it)
        self.classes = {it.node.name for it in statements if _has_method(it.node, name)}  # type: ignore[attr-defined]
        self._statements = [it for it in statements if not self._overwrites_function(it)]
        self._reaches = {it: self._with_callees(it) for it in self._statements}
        self.needed = {name, "*", *self.classes}
        self._mark_needed()

    def chosen(self, is_notebook: bool) -> list[Statement]:
        runs_the_rest = not is_notebook or bool(self.needed & REFLECTION)
        return [
            it
            for it in self._statements
            if it.is_needed or (runs_the_rest and not self._is_trial(it))
        ]

    def _mark_needed(self) -> None:
        variables = {
            name
            for it in self._statements
            if not (it.is_import or _is_constant(it.node))
            for name in (_globals_assigned(it) if isinstance(it.node, FUNCTIONS) else it.binds)
        } - self._functions.keys()
        while found := [
            it for it in self._statements if not it.is_needed and self._bears(it, variables)
        ]:
            for statement in found:
                statement.is_needed = True
                self.needed |= statement.mentions | statement.binds

    def _bears(self, statement: Statement, variables: set[str]) -> bool:
        node = statement.node
        if statement.binds & self.needed:
            return True
        if isinstance(node, FUNCTIONS) and not node.decorator_list:
            return False
        root = _root(node.value) if isinstance(node, ast.Expr) else None
        if self._is_trial(statement) or (root in SHOWING and root not in self.needed & variables):
            return False
        reached = self._reaches[statement]
        words = statement.attributes | statement.mentions
        if isinstance(node, (ast.Expr, ast.Assign)) and words.intersection(SETTINGS.split()):
            return True
        return any(it.mentions & self.needed & variables for it in reached)

    def _is_trial(self, statement: Statement) -> bool:
        return not isinstance(statement.node, DEFINITIONS) and any(
            self._name in it.mentions or (self.classes and self._name in it.attributes)
            for it in self._reaches[statement]
        )

    def _with_callees(self, statement: Statement) -> list[Statement]:
        reached = [statement]
        names: set[str] = set()
        for caller in reached:  # which grows as it is read
            for name in caller.mentions - names:
                names.add(name)
                reached += self._functions.get(name, [])
        return reached

    def _overwrites_function(self, statement: Statement) -> bool:
        """As `pca = PCA(2)` does after `def pca`, and `fib = cache(fib)` does not."""
        node = statement.node
        if not (self._name in self._functions and isinstance(node, ast.Assign)):
            return False
        calls = [it for it in ast.walk(node.value) if isinstance(it, ast.Call)]
        targets = [part for it in node.targets for part in getattr(it, "elts", [it])]
        is_passed_on = any(self._is_named(it) for call in calls for it in call.args)
        return bool(calls) and any(map(self._is_named, targets)) and not is_passed_on

    def _is_named(self, node: ast.AST) -> bool:
        return isinstance(node, ast.Name) and node.id == self._name


def _root(node: ast.expr) -> str | None:
    """The name that an expression such as `a.b[0].c()` starts with."""
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Call)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else None


def _is_constant(node: ast.stmt) -> bool:
    """What only reads a number or a string cannot change it."""
    value = node.value if isinstance(node, (ast.Assign, ast.AnnAssign)) else None
    is_named = all(isinstance(it, ast.Name) for it in getattr(node, "targets", []))
    return bool(value and is_named and all(isinstance(it, ARITHMETIC) for it in ast.walk(value)))


def _has_method(node: ast.stmt, name: str) -> bool:
    members = node.body if isinstance(node, ast.ClassDef) else []
    return any(isinstance(it, FUNCTIONS) and it.name == name for it in members)


def _globals_assigned(statement: Statement) -> set[str]:
    return _operands(_nested(statement.code), "STORE_GLOBAL")


def _nested(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _nested(constant)


def _operands(codes: Iterable[types.CodeType], *kinds: str) -> set[str]:
    return {it.argval for code in codes for it in dis.get_instructions(code) if it.opname in kinds}
