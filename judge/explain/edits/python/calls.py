"""Edits of Python's calls, and calls that are missing around a value."""

import ast
import itertools
from collections.abc import Iterator

from judge.explain.edits.edit import Edit, Kind, Replacement
from judge.explain.edits.python.tree import ATOM, CHOICE, Tree, called

# Any name of a group may have been written for another.
CONFUSED = """
    min max | any all | int float | append extend add | pop remove | pop popleft | list tuple set
    sorted reversed | sorted list | sort reverse | floor ceil round | int round | sum len
    sum max | sum mean | mean median | std var | argmin argmax | minimum maximum | zeros ones
    log log2 log10 | sin cos | dot outer | lower upper | strip split | index count | find rfind
    keys values items | bisect_left bisect_right | append appendleft | read readline | eig eigh
    startswith endswith | permutations combinations | heappush heappop | update add | hstack vstack
"""
GROUPS = [group.split() for line in CONFUSED.splitlines() for group in line.split("|")]
REDUCTIONS = "sum", "mean", "max", "min", "argmax", "argmin", "norm", "std", "var", "median"
# Options that are often forgotten, by the functions that take them.
OPTIONS = {
    "reverse=True": ("sort", "sorted"),
    "flush=True": ("print",),
    'end=" "': ("print",),
    'end=""': ("print",),
    'sep=""': ("print",),
    "axis=0": REDUCTIONS,
    "axis=1": REDUCTIONS,
    "keepdims=True": REDUCTIONS,
    "ddof=1": ("std", "var"),
    "rowvar=False": ("cov", "corrcoef"),
    "dtype=float": ("array", "zeros_like", "full"),
}
# Methods that change a list and return None, each with a value that could have been meant.
IN_PLACE = {
    "sort": "sorted({0})",
    "reverse": "{0}[::-1]",
    "append": "{0} + [{1}]",
    "extend": "{0} + {1}",
}


def call_edits(tree: Tree) -> Iterator[Edit]:
    for node in tree.expressions:
        if isinstance(node, ast.Call):
            yield from _function(tree, node)
            yield from _arguments(tree, node)
        elif isinstance(node, ast.Attribute) and tree.field[node] != "func":
            yield tree.put(node, f"{tree.of(node)}()", Kind.CALL, 2.5)
            yield tree.put_part(node, node.value, Kind.EXPRESSION, 3)
        if not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del | None) or isinstance(
            node, ast.Call | ast.BinOp | ast.ListComp
        ):
            for pattern, kind, rarity in _wrappers(tree, node):
                inner = tree.of(node, ATOM if pattern.startswith("{}") else CHOICE)
                yield tree.put(node, pattern.format(inner), kind, rarity)


def with_argument(tree: Tree, node: ast.Call, argument: str, rarity: float) -> Edit:
    end = tree.span(node)[1] - 1
    is_open = tree.text[:end].rstrip().endswith(("(", ","))
    text = argument if is_open else f", {argument}"
    return tree.edit(Kind.CALL, rarity, Replacement(end, end, text))


def _function(tree: Tree, node: ast.Call) -> Iterator[Edit]:
    name, end = called(node), tree.span(node.func)[1]
    arguments = ", ".join(tree.of(it) for it in node.args)
    others = [other for group in GROUPS if name in group for other in group]
    if name in tree.defined:
        others += [it.name for it in tree.statements if isinstance(it, ast.FunctionDef)]
    for other in others:
        yield tree.edit(Kind.CALL, 2.4, Replacement(end - len(name), end, other))
    is_used = not isinstance(tree.parent[node], ast.Expr)
    if isinstance(node.func, ast.Attribute):
        owner = tree.of(node.func.value, ATOM)
        if is_used:
            yield tree.put_part(node, node.func.value, Kind.CALL, 3.2)
        if is_used and name in IN_PLACE:
            yield tree.put(node, IN_PLACE[name].format(owner, arguments), Kind.CALL, 1.6, CHOICE)
        if name in ("add", "append", "extend", "push") and not is_used:
            yield tree.put(node, f"{owner} += ({arguments},)", Kind.STATEMENT, 3.2)
        match node.args:
            case [ast.Subscript(held) as item] if name == "remove" and tree.of(held) == owner:
                if not is_used:
                    yield tree.put(node, f"del {tree.of(item)}", Kind.CALL, 2)
        if not node.args:
            yield tree.put(node, f"{name}({owner})", Kind.CALL, 3.8)
    elif name in tree.variables(node) and len(node.args) == 1:
        yield tree.put(node, f"{name}[{arguments}]", Kind.CALL, 1.5)
    if name == "set" and len(node.args) == 1:
        yield tree.put(node, f"dict.fromkeys({arguments})", Kind.CALL, 3)  # which keeps the order
    if name == "range" and len(node.args) == 1:
        for bounds in f"1, {arguments}", f"{arguments} - 1, -1, -1":
            yield tree.put(node, f"range({bounds})", Kind.EXPRESSION, 2.8)
        yield tree.put(node, f"range(1, {arguments} + 1)", Kind.OFF_BY_ONE, 2.4)
    if name == "range" and len(node.args) == 2:
        yield with_argument(tree, node, "-1", 3)
    if is_used:
        for argument in node.args[:2]:
            yield tree.put_part(node, argument, Kind.CALL, 3 if len(node.args) == 1 else 3.5)


def _arguments(tree: Tree, node: ast.Call) -> Iterator[Edit]:
    for left, right in itertools.combinations(node.args[:4], 2):
        yield tree.swap(left, right, 2.5)
    given: list[ast.expr | ast.keyword] = [*node.args, *node.keywords]
    for dropped in given if len(given) > 1 or node.keywords else ():
        rest = ", ".join(tree.of(it) for it in given if it is not dropped)
        yield tree.put(node, f"{tree.of(node.func, ATOM)}({rest})", Kind.CALL, 3.2)
    for option, functions in OPTIONS.items():
        is_new = all(it.arg != option.partition("=")[0] for it in node.keywords)
        suits = functions is not REDUCTIONS or isinstance(node.func, ast.Attribute)
        if called(node) in functions and is_new and suits:
            yield with_argument(tree, node, option, 2.6)
    for function in tree.statements:
        if isinstance(function, ast.FunctionDef) and function.name == called(node):
            for name in tree.variables(node) if len(given) < len(function.args.args) else ():
                yield with_argument(tree, node, name, 2.2)


def _wrappers(tree: Tree, node: ast.expr) -> Iterator[tuple[str, Kind, float]]:
    """What may be missing around a value, going by where it stands."""
    parent, field = tree.parent[node], tree.field[node]
    roles = tree.variables(node).get(node.id, set()) if isinstance(node, ast.Name) else set()
    if field == "iter":
        yield "{}[:]", Kind.SHARING, 2.6
        yield "range(len({}))", Kind.EXPRESSION, 2.6
        for pattern in "range({})", "enumerate({})", "reversed({})", "sorted({})", "{}[1:]":
            yield pattern, Kind.EXPRESSION, 3.2
        yield "{}[:-1]", Kind.EXPRESSION, 3.4
        yield "{}.items()", Kind.EXPRESSION, 4
    elif isinstance(parent, ast.Return) or (called(parent) == "print" and field == "args"):
        yield "list({})", Kind.CONVERSION, 2.6
        for function in "tuple", "int", "len", "sorted", "abs", "bool", "sum", "float":
            yield function + "({})", Kind.CONVERSION, 3.8
        yield "{}[::-1]", Kind.ORDER, 3.4
        if called(parent) == "print":
            yield "*{}", Kind.FORMAT, 2
    elif isinstance(parent, ast.Assign) and field == "value":
        if "collection" in roles or isinstance(node, ast.Subscript):
            yield "{}[:]", Kind.SHARING, 2.4
            yield "{}.copy()", Kind.SHARING, 2.6
        for function in "list", "int", "abs":
            yield function + "({})", Kind.CONVERSION, 3.8
    elif isinstance(parent, ast.AugAssign | ast.BinOp) and isinstance(parent.op, ast.Add):
        yield "[{}]", Kind.CONVERSION, 2.8
        for pattern in "({},)", "list({})", "str({})", "int({})":
            yield pattern, Kind.CONVERSION, 3.8
    elif "collection" in roles and (isinstance(parent, ast.Compare | ast.BinOp) or field == "args"):
        yield "len({})", Kind.CONVERSION, 2 if called(parent) == "range" else 3.5
        if called(parent) == "append":
            yield "{}[:]", Kind.SHARING, 2.2
    if called(node) in ("input", "readline", "read"):
        for pattern in "int({})", "{}.strip()", "{}.split()", "float({})":
            yield pattern, Kind.CONVERSION, 2.2
    is_operand = field in ("args", "left", "right") or isinstance(parent, ast.Return | ast.Assign)
    if is_operand and "numpy" in tree.text and not called(node):
        yield "{}.T", Kind.ORDER, 3.4
        if isinstance(parent, ast.BinOp):
            yield "{}[:, None]", Kind.CONVERSION, 3.8
    if "np." in tree.of(node) and isinstance(parent, ast.Assign | ast.Return):
        for pattern in "np.atleast_2d({})", "{}.ravel()", "np.sqrt({})":
            yield pattern, Kind.CONVERSION, 3.6
    if isinstance(parent, ast.Compare) and "loop" in roles:
        for pattern in "{}[0]", "{}[1]":
            yield pattern, Kind.EXPRESSION, 3.4
