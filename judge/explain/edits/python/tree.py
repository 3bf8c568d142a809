"""A Python program's syntax tree, tied to its text."""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator

from judge.explain.edits.edit import Edit, Kind, Page, Replacement

Function = ast.FunctionDef | ast.AsyncFunctionDef
Located = ast.expr | ast.stmt | ast.arg | ast.keyword

# How tightly an expression holds together.
TUPLE, CHOICE, OR, AND, NOT, COMPARE, BITS, SUM, PRODUCT, SIGN, POWER, ATOM = range(12)
BINDINGS: dict[type[ast.AST], int] = {
    **dict.fromkeys((ast.IfExp, ast.Lambda), CHOICE),
    **dict.fromkeys((ast.NamedExpr, ast.Yield, ast.YieldFrom), TUPLE),
    ast.Or: OR,
    ast.And: AND,
    ast.Not: NOT,
    ast.Compare: COMPARE,
    ast.Pow: POWER,
    **dict.fromkeys((ast.BitOr, ast.BitXor, ast.BitAnd, ast.LShift, ast.RShift), BITS),
    **dict.fromkeys((ast.Add, ast.Sub), SUM),
    **dict.fromkeys((ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.MatMult), PRODUCT),
    **dict.fromkeys((ast.USub, ast.UAdd, ast.Invert), SIGN),
}
# Fields that hold no value of the program's. Python 3.11 misplaces the parts of an f-string.
PASSED_OVER = ("annotation", "returns", "decorator_list", "pattern", "ctx", "op", "ops")


def parsed(text: str) -> "Tree | None":
    try:
        with warnings.catch_warnings(action="ignore"):
            return Tree(text, ast.parse(text))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def binding(node: ast.expr) -> int:
    return BINDINGS.get(type(getattr(node, "op", node)), ATOM)


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def called(node: ast.AST | None) -> str:
    """The name of the function or method, if this is a call."""
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name
    return ""


class Tree(Page):
    def __init__(self, text: str, module: ast.Module) -> None:
        super().__init__(text)
        self.module = module
        self.parent: dict[ast.AST, ast.AST] = {}
        self.field: dict[ast.AST, str] = {}  # of the parent, which holds the node
        self.scope: dict[ast.AST, ast.AST] = {}  # the function around a node, or the module
        self.roles: dict[ast.AST, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self.defined: set[str] = set()  # functions, classes and imports
        self._visit(module, module)
        self.expressions = [node for node in self.parent if isinstance(node, ast.expr)]
        self.statements = [
            node for node in self.parent if isinstance(node, ast.stmt) and not is_docstring(node)
        ]
        for node in self.parent:
            self._note_names(node)

    def span(self, node: Located) -> tuple[int, int]:
        assert node.end_lineno and node.end_col_offset is not None
        start = self._offset(node.lineno, node.col_offset)
        return start, self._offset(node.end_lineno, node.end_col_offset)

    def of(self, node: Located, tightness: int = TUPLE) -> str:
        """Its text, in brackets if it would otherwise fall apart where `tightness` is needed."""
        start, end = self.span(node)
        text = self.text[start:end]
        if isinstance(node, ast.expr) and tightness > TUPLE:
            is_bare_tuple = isinstance(node, ast.Tuple) and not text.startswith("(")
            if is_bare_tuple or binding(node) < tightness:
                return f"({text})"
        return text

    def put(self, node: Located, text: str, kind: Kind, rarity: float, holds: int = ATOM) -> Edit:
        """`text`, which holds together as tightly as `holds`, in place of the node."""
        start, end = self.span(node)
        is_enclosed = self.text[start - 1 : start] == "(" and self.text[end : end + 1] == ")"
        if holds < ATOM and holds < self._tightness_around(node) and not is_enclosed:
            text = f"({text})"
        return self.edit(kind, rarity, Replacement(start, end, text))

    def put_part(self, node: ast.expr, part: ast.expr, kind: Kind, rarity: float) -> Edit:
        return self.put(node, self.of(part), kind, rarity, binding(part))

    def swap(self, left: ast.expr, right: ast.expr, rarity: float, tightness: int = TUPLE) -> Edit:
        first = Replacement(*self.span(left), self.of(right, tightness))
        second = Replacement(*self.span(right), self.of(left, tightness))
        return self.edit(Kind.ORDER, rarity, first, second)

    def between(self, left: ast.expr, right: ast.expr) -> tuple[int, int, str]:
        """The operator between two operands: its span and its text."""
        start, end = self.span(left)[1], self.span(right)[0]
        for found in re.finditer(r"#.*|([^\s()\\#]+(?: +(?:in|not)\b)?)", self.text[start:end]):
            if found[1]:
                return start + found.start(), start + found.end(), " ".join(found[1].split())
        return start, start, ""

    def is_alone(self, node: ast.stmt) -> bool:
        """Whether the statement has its lines to itself."""
        start, end = self.span(node)
        rest = self.text[end : self.end_of(last_line(node))].strip()
        starts_line = not self.text[self.start_of(node.lineno) : start].strip()
        return starts_line and rest[:1] in ("", "#")

    def is_elif(self, node: ast.stmt) -> bool:
        return self.text.startswith("elif", self.span(node)[0])

    def before(self, node: ast.stmt, statement: str, kind: Kind, rarity: float) -> Edit:
        first = min(it.lineno for it in (node, *getattr(node, "decorator_list", ())))
        start, text = self.start_of(first), self.indent_of(first) + statement + self.newline
        return Edit(node.lineno, kind, rarity, (Replacement(start, start, text),))

    def after(self, node: ast.stmt, statement: str, kind: Kind, rarity: float) -> Edit:
        end = self.end_of(last_line(node))
        text = self.newline + self.indent_of(node.lineno) + statement
        return Edit(node.lineno, kind, rarity, (Replacement(end, end, text),))

    def block_of(self, node: ast.stmt) -> list[ast.stmt]:
        block: list[ast.stmt] = getattr(self.parent[node], self.field[node])
        return block

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        """From the inside out, up to its function."""
        scope = self.scope[node]
        while (node := self.parent[node]) is not scope:
            yield node

    def is_in_loop(self, node: ast.AST) -> bool:
        return any(isinstance(it, ast.For | ast.While) for it in self.ancestors(node))

    def is_condition(self, node: ast.expr) -> bool:
        return self.field[node] in ("test", "ifs") or isinstance(self.parent[node], ast.BoolOp)

    def variables(self, node: ast.AST) -> dict[str, set[str]]:
        """Those that can be named at the node, with their roles."""
        scope = self.scope[node]
        outer = {} if scope is self.module else self.variables(scope)
        return outer | self.roles[scope]

    def literals(self) -> list[tuple[int, int]]:
        """The spans between the quotes of plain strings."""
        spans = []
        for node in self.expressions:
            if isinstance(node, ast.Constant | ast.JoinedStr) and (
                found := re.fullmatch(r"""f?(["'])((?:(?!\1).)*)\1""", self.of(node))
            ):
                start = self.span(node)[0]
                spans.append((start + found.start(2), start + found.end(2)))
        return spans

    def _offset(self, line: int, utf8_column: int) -> int:
        if self.text.isascii():
            return self.start_of(line) + utf8_column
        return self.start_of(line) + len(self.line(line).encode()[:utf8_column].decode())

    def _tightness_around(self, node: Located) -> int:
        parent, field = self.parent[node], self.field[node]
        if isinstance(parent, ast.BinOp | ast.BoolOp | ast.UnaryOp):
            return binding(parent) + (1 if field == "right" else 0)
        if isinstance(parent, ast.Compare | ast.IfExp):
            return binding(parent) + 1
        if isinstance(parent, ast.Attribute | ast.Subscript | ast.Starred) and field == "value":
            return ATOM
        return ATOM if field == "func" else CHOICE

    def _visit(self, node: ast.AST, scope: ast.AST) -> None:
        for field, value in ast.iter_fields(node):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST) and field not in PASSED_OVER:
                    self.parent[child], self.field[child], self.scope[child] = node, field, scope
                    if not (isinstance(child, ast.JoinedStr) or is_docstring(child)):
                        self._visit(child, child if isinstance(child, Function) else scope)

    def _note_names(self, node: ast.AST) -> None:
        roles, parent = self.roles[self.scope[node]], self.parent[node]
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                self.defined.add(node.name)
            case ast.alias(name, alias) | ast.ExceptHandler(name=str(name) as alias):
                self.defined.add(alias or name.partition(".")[0])
            case ast.arg(name) if name != "self":
                listed = [it.arg for it in getattr(parent, "args", ()) if it.arg != "self"]
                roles[name].add(f"parameter {listed.index(name) if name in listed else ''}")
            case ast.Name(name, ast.Store()):
                holder = self.parent[parent] if isinstance(parent, ast.Tuple) else parent
                is_looped = isinstance(holder, ast.For | ast.comprehension)
                roles[name].add("loop" if is_looped else "assigned")
            case ast.Name(name) if name in roles:
                if self.field[node] == "slice":
                    roles[name].add("index")
                elif _is_used_as_collection(parent, self.field[node]):
                    roles[name].add("collection")


def last_line(node: ast.stmt) -> int:
    return node.end_lineno or node.lineno


def _is_used_as_collection(parent: ast.AST, field: str) -> bool:
    match parent:
        case ast.Subscript() | ast.Attribute():
            return True
        case ast.Compare(ops=[ast.In() | ast.NotIn()]):
            return field == "comparators"
    sized = "len", "enumerate", "list", "tuple", "set", "sorted", "sum", "zip", "reversed"
    return field == "iter" or called(parent) in sized
