"""Edits of Python's operators, constants and values."""

import ast
import itertools
from collections.abc import Iterator

from judge.explain.edits.edit import Edit, Kind, Replacement
from judge.explain.edits.operators import ARITHMETIC, COMPARISONS, Slips, nearby_integers
from judge.explain.edits.python.tree import (
    AND,
    ATOM,
    COMPARE,
    NOT,
    OR,
    PRODUCT,
    SIGN,
    SUM,
    Tree,
    binding,
    called,
)

OTHER_COMPARISONS: Slips = COMPARISONS | {
    "in": {"not in": 2, "==": 3.5},
    "not in": {"in": 2, "!=": 3.5},
    "is": {"==": 1.5, "is not": 2.5},
    "is not": {"!=": 1.5, "is": 2.5},
}
OTHER_OPERATORS: Slips = ARITHMETIC | {
    "*": ARITHMETIC["*"] | {"@": 3, "//": 3.5},
    "/": ARITHMETIC["/"] | {"//": 1.2},
    "//": {"/": 1.5, "%": 2.5, "*": 3.5},
    "%": {"//": 2.5},
    "^": ARITHMETIC["^"] | {"**": 1.5},
    "**": {"*": 3},
    "@": {"*": 2.5},
}
LARGE = 10**4  # a constant from here up may be meant as infinity


def expression_edits(tree: Tree) -> Iterator[Edit]:
    for node in tree.expressions:
        match node:
            case ast.Compare():
                yield from _comparison(tree, node)
            case ast.BinOp():
                yield from _arithmetic(tree, node)
                yield from _regrouped(tree, node)
            case ast.BoolOp():
                yield from _logic(tree, node)
            case ast.UnaryOp(ast.Not(), operand):
                yield tree.put_part(node, operand, Kind.CONDITION, 2)
            case ast.UnaryOp(_, operand):
                yield tree.put_part(node, operand, Kind.OPERATOR, 2.5)
            case ast.Constant():
                yield from _constant(tree, node)
            case ast.IfExp(_, body, otherwise):
                yield tree.swap(body, otherwise, 2.5, OR)
            case ast.List(ctx=ast.Load()) | ast.Tuple(ctx=ast.Load()):
                yield from _display(tree, node)
            case ast.Subscript():
                yield from _subscript(tree, node)
        if tree.is_condition(node):
            yield from _condition(tree, node)
        elif _may_be_a_number(tree, node):
            yield from _off_by_one(tree, node)
        if isinstance(node, ast.Compare) and not isinstance(tree.parent[node], ast.BoolOp):
            yield from _narrowed(tree, node)


def operator_edits(tree: Tree, left: ast.expr, right: ast.expr, suffix: str = "") -> Iterator[Edit]:
    start, end, old = tree.between(left, right)
    for new, rarity in OTHER_OPERATORS.get(old.removesuffix(suffix), {}).items():
        yield tree.edit(Kind.OPERATOR, rarity, Replacement(start, end, new + suffix))


def _comparison(tree: Tree, node: ast.Compare) -> Iterator[Edit]:
    for left, right in zip([node.left, *node.comparators], node.comparators, strict=False):
        start, end, old = tree.between(left, right)
        for new, rarity in OTHER_COMPARISONS.get(old, {}).items():
            yield tree.edit(Kind.COMPARISON, rarity, Replacement(start, end, new))
    match node:
        case ast.Compare(value, [ast.Eq() | ast.Is() | ast.NotEq() as sign], [other]) if tree.of(
            other
        ) in ("[]", "()", "''", '""', "None", "0", "{}"):
            test = f"len({tree.of(value)}) {'!=' if isinstance(sign, ast.NotEq) else '=='} 0"
            yield tree.put(node, test, Kind.EMPTY_CASE, 1.5, COMPARE)
        case ast.Compare(left, [ast.In() | ast.NotIn()], [right]):
            yield tree.swap(left, right, 3.5, SUM)


def _arithmetic(tree: Tree, node: ast.BinOp) -> Iterator[Edit]:
    yield from operator_edits(tree, node.left, node.right)
    if not isinstance(node.op, ast.Mult):
        yield tree.swap(node.left, node.right, 3, binding(node) + 1)
    for kept, dropped in (node.left, node.right), (node.right, node.left):
        if tree.of(dropped) == "1" and binding(node) == SUM:
            yield tree.put_part(node, kept, Kind.OFF_BY_ONE, 1.4)
        else:
            yield tree.put_part(node, kept, Kind.EXPRESSION, 3.3)
    match node:
        case ast.BinOp(ast.List([ast.BinOp() | ast.List() as row]), ast.Mult(), count):
            rows = f"[{tree.of(row)} for _ in range({tree.of(count)})]"
            yield tree.put(node, rows, Kind.SHARING, 1)
        case ast.BinOp(op=ast.Sub()):
            yield tree.put(node, f"abs({tree.of(node)})", Kind.CONVERSION, 3.5)


def _regrouped(tree: Tree, node: ast.BinOp) -> Iterator[Edit]:
    sign = tree.between(node.left, node.right)[2]
    if isinstance(inner := node.left, ast.BinOp):
        rest = f"({tree.of(inner.right, binding(node))} {sign} {tree.of(node.right, SIGN)})"
        text = f"{tree.of(inner.left, binding(inner))} {tree.between(inner.left, inner.right)[2]}"
        rarity = 1.8 if isinstance(inner.op, ast.Div | ast.Sub | ast.FloorDiv) else 3.5
        yield tree.put(node, f"{text} {rest}", Kind.GROUPING, rarity, binding(inner))
    if isinstance(inner := node.right, ast.BinOp):
        first = f"({tree.of(node.left, binding(node))} {sign} {tree.of(inner.left, PRODUCT)})"
        text = f"{first} {tree.between(inner.left, inner.right)[2]} {tree.of(inner.right, SIGN)}"
        yield tree.put(node, text, Kind.GROUPING, 2.5, binding(inner))


def _logic(tree: Tree, node: ast.BoolOp) -> Iterator[Edit]:
    for left, right in zip(node.values, node.values[1:], strict=False):
        start, end, old = tree.between(left, right)
        yield tree.edit(Kind.CONDITION, 2, Replacement(start, end, "or" if old == "and" else "and"))
        yield tree.swap(left, right, 2.8, binding(node))
    word = " and " if isinstance(node.op, ast.And) else " or "
    for dropped in node.values:
        rest = word.join(tree.of(it, binding(node)) for it in node.values if it is not dropped)
        yield tree.put(node, rest, Kind.CONDITION, 2.6, binding(node))


def _condition(tree: Tree, node: ast.expr) -> Iterator[Edit]:
    if not isinstance(node, ast.Compare | ast.UnaryOp | ast.Constant):
        yield tree.put(node, f"not {tree.of(node, NOT)}", Kind.CONDITION, 2.8, NOT)
    subscripts = (it for it in ast.walk(node) if isinstance(it, ast.Subscript))
    for indexed in {tree.of(it.value, ATOM): None for it in subscripts}:
        yield tree.put(node, f"not {indexed} or {tree.of(node, OR)}", Kind.EMPTY_CASE, 2.4, OR)
        yield tree.put(node, f"{indexed} and {tree.of(node, AND)}", Kind.EMPTY_CASE, 2.8, AND)


def _narrowed(tree: Tree, node: ast.Compare) -> Iterator[Edit]:
    """A second test may be missing, on a value that the first one looks at."""
    variables, first = tree.variables(node), tree.of(node)
    containers = [it for it, roles in variables.items() if roles & {"collection", "assigned"}]
    if isinstance(node.ops[0], ast.In | ast.NotIn):
        for name, sign in itertools.product(containers, ("in", "not in")):
            test = f"{tree.of(node.left)} {sign} {name}"
            yield tree.put(node, f"{first} and {test}", Kind.CONDITION, 4.2, AND)
    for index in (it for it in ast.walk(node) if isinstance(it, ast.Subscript)):
        if isinstance(index.slice, ast.Name | ast.BinOp):
            place, size = tree.of(index.slice), f"len({tree.of(index.value)})"
            for test in f"{place} < {size}", f"{place} >= 0":
                yield tree.put(node, f"{test} and {first}", Kind.CONDITION, 3.2, AND)
            yield tree.put(node, f"{place} >= {size} or {first}", Kind.CONDITION, 3.6, OR)


def _constant(tree: Tree, node: ast.Constant) -> Iterator[Edit]:
    others: dict[str, float] = {}
    match node.value:
        case bool(value):
            others = {str(not value): 2}
        case None:
            others = {"0": 2.5, "False": 3, "[]": 3, "True": 3.5, "-1": 3.5}
        case int(value) if value < LARGE:
            others = {str(new): rarity for new, rarity in nearby_integers(value).items()}
            if isinstance(tree.parent[node], ast.BinOp | ast.AugAssign):
                others.pop("0", None)  # removing it says the same, and more plainly
            if tree.field[node] == "value" and isinstance(tree.parent[node], ast.Assign):
                others |= {'float("inf")': 3.5, 'float("-inf")': 3.5, "[]": 4.5}
        case int(value) | float(value) if value >= LARGE:
            others = {'float("inf")': 1.5, "10**18": 1.6, f"{tree.of(node)} * 10": 3}
        case float(value):
            others = {"0.0": 3, "1.0": 3, "0.5": 3.5, repr(value * 2): 3.5, repr(value / 2): 3.5}
            if 0 < value < 0.01:
                others["1e-12"] = 2
    for text, rarity in others.items():
        holds = ATOM if text[0] != "-" and "*" not in text else PRODUCT
        yield tree.put(node, text, Kind.CONSTANT, rarity, holds)


def _display(tree: Tree, node: ast.List | ast.Tuple) -> Iterator[Edit]:
    items = ", ".join(tree.of(it, OR) for it in node.elts)
    if isinstance(node, ast.Tuple):
        yield tree.put(node, f"[{items}]", Kind.TYPE, 2.4)
    else:
        yield tree.put(node, f"({items}{',' if len(node.elts) == 1 else ''})", Kind.TYPE, 2.8)
    if len(node.elts) == 1:
        yield tree.put_part(node, node.elts[0], Kind.CONVERSION, 3)
    if len(node.elts) == 2:
        yield tree.swap(node.elts[0], node.elts[1], 2.8)
    if not node.elts:
        for text in "0", "[[]]", "[0]", "[1]":
            yield tree.put(node, text, Kind.CONSTANT, 3.8)


def _subscript(tree: Tree, node: ast.Subscript) -> Iterator[Edit]:
    value, index = tree.of(node.value, ATOM), node.slice
    if isinstance(node.value, ast.Subscript):
        yield tree.swap(node.value.slice, index, 3)
    if not isinstance(node.ctx, ast.Load):
        return
    yield tree.put_part(node, node.value, Kind.EXPRESSION, 3.4)
    if not isinstance(index, ast.Slice):
        yield tree.put_part(node, index, Kind.EXPRESSION, 2.8)
        yield tree.put(node, f"{value}({tree.of(index)})", Kind.CALL, 4)
    elif not index.step:
        low, high = (tree.of(it) if it else "" for it in (index.lower, index.upper))
        bounds = [(high, low), (low or "1", high), (low, high or "-1"), ("", high), (low, "")]
        for start, stop in bounds:
            yield tree.put(node, f"{value}[{start}:{stop}]", Kind.EXPRESSION, 3)


def _may_be_a_number(tree: Tree, node: ast.expr) -> bool:
    parent = tree.parent[node]
    if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del) or tree.field[node] == "func":
        return False
    if isinstance(node, ast.Name):
        roles = tree.variables(node).get(node.id)
        if not roles or "collection" in roles:
            return False
    is_plain = isinstance(node, ast.Name | ast.Subscript | ast.BinOp | ast.Call | ast.Attribute)
    is_target = tree.field[node] == "value" and isinstance(parent, ast.Attribute | ast.Subscript)
    is_in_sum = isinstance(parent, ast.BinOp) and binding(parent) == SUM
    is_unused = isinstance(parent, ast.Expr) or tree.field[node] == "iter"
    return is_plain and not (is_target or is_in_sum or is_unused)


def _off_by_one(tree: Tree, node: ast.expr) -> Iterator[Edit]:
    is_bound = (
        tree.field[node] in ("slice", "lower", "upper") or called(tree.parent[node]) == "range"
    )
    is_count = isinstance(node, ast.Name) or called(node) == "len"
    rarity = 1.8 if is_bound else 2.4 if is_count else 3.2
    if is_count and isinstance(tree.parent[node], ast.Assign) and tree.is_in_loop(node):
        rarity = 1.6  # as in `low = middle`
    if isinstance(tree.parent[node], ast.Compare):
        rarity += 0.8  # another comparison usually says the same, and more plainly
    if not (isinstance(node, ast.BinOp) and binding(node) == SUM and tree.of(node.right) == "1"):
        for sign in "+-":
            yield tree.put(node, f"{tree.of(node, SUM)} {sign} 1", Kind.OFF_BY_ONE, rarity, SUM)
    yield tree.put(node, f"-{tree.of(node, SIGN)}", Kind.OPERATOR, 4.5, SIGN)
