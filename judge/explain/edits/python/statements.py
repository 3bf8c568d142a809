"""Edits that change, move, remove or add a Python statement."""

import ast
from collections.abc import Iterator

from judge.explain.edits.edit import Edit, Kind, Replacement
from judge.explain.edits.python.expressions import operator_edits
from judge.explain.edits.python.tree import Function, Tree, called, is_docstring, last_line

MOST_LINES = 3  # that one edit moves or removes
JUMPS = ast.Return, ast.Break, ast.Continue, ast.Raise
DEEP_RECURSION = "import sys; sys.setrecursionlimit(10**6)"


def statement_edits(tree: Tree) -> Iterator[Edit]:
    for node in tree.statements:
        yield from _rewritten(tree, node)
        if isinstance(node, Function):
            yield from _function(tree, node)
        elif tree.is_alone(node):
            yield from _removed(tree, node)
            yield from _moved(tree, node)
            yield from _else_moved(tree, node)
            if node is tree.block_of(node)[-1] and not isinstance(node, JUMPS):
                yield from _ended(tree, node)


def results_at(tree: Tree, node: ast.stmt) -> dict[str, float]:
    """Simple values that a function might return there, each with its rarity."""
    values = {"0": 0.3, "False": 0.3, "True": 0.4, "[]": 0.5, "-1": 0.8, "1": 0.8}
    for name, roles in tree.roles[tree.scope[node]].items():
        values[name] = 0.2 if "assigned" in roles else 0.6
        if "collection" in roles:
            values[f"len({name})"] = 0.4
        elif roles & {"loop", "index"}:
            values[f"{name} + 1"] = 0.9
    return values


def _rewritten(tree: Tree, node: ast.stmt) -> Iterator[Edit]:
    start = tree.span(node)[0]

    def keyword(old: str, new: str, rarity: float) -> Edit:
        return tree.edit(Kind.STATEMENT, rarity, Replacement(start, start + len(old), new))

    match node:
        case ast.AugAssign(target, _, value):
            yield from operator_edits(tree, target, value, "=")
            yield tree.edit(Kind.OPERATOR, 2.5, Replacement(*tree.between(target, value)[:2], "="))
        case ast.Assign([target], value):
            for sign in ("+=", "-=", "*=") if tree.is_in_loop(node) else ():
                span = tree.between(target, value)[:2]
                yield tree.edit(Kind.OPERATOR, 2.5 if sign == "+=" else 4, Replacement(*span, sign))
            if isinstance(value, ast.Call) and isinstance(value.func, ast.Attribute):
                yield tree.put(node, tree.of(value), Kind.STATEMENT, 2.2)  # it may return None
            for function in ("max", "min") if tree.is_in_loop(node) else ():
                best = f"{function}({tree.of(target)}, {tree.of(value)})"
                yield tree.put(value, best, Kind.EXPRESSION, 3.8)
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
            yield tree.edit(Kind.OPERATOR, 1, Replacement(*tree.between(left, right)[:2], "="))
        case ast.Expr(value):
            yield from _unused_value(tree, node, value)
        case ast.If() if tree.is_elif(node):
            yield keyword("elif", "if", 3)
        case ast.If():
            yield keyword("if", "elif", 3)
            if not node.orelse:
                yield keyword("if", "while", 3.2)
        case ast.While():
            yield keyword("while", "if", 3.5)
        case ast.Return(value):
            if tree.is_in_loop(node):
                yield tree.put(node, "continue", Kind.STATEMENT, 3.2)
                yield tree.put(node, "break", Kind.STATEMENT, 3.6)
            if value is None or isinstance(value, ast.Constant):
                for result, rarity in results_at(tree, node).items():
                    yield tree.put(node, f"return {result}", Kind.EXPRESSION, 2.8 + rarity)
        case ast.Break() | ast.Continue() | ast.Pass():
            for word in ("break", "continue") if tree.is_in_loop(node) else ():
                yield tree.put(node, word, Kind.STATEMENT, 2.4)
            for result, rarity in results_at(tree, node).items():
                yield tree.put(node, f"return {result}", Kind.RETURN, 3.4 + rarity)


def _unused_value(tree: Tree, node: ast.stmt, value: ast.expr) -> Iterator[Edit]:
    text, is_printed = tree.of(value), called(value) == "print"
    if tree.scope[node] is not tree.module:
        if isinstance(value, ast.Call) and is_printed:
            printed = ", ".join(tree.of(it) for it in value.args)
            yield tree.put(node, f"return {printed}", Kind.RETURN, 1.8)
        else:
            yield tree.put(node, f"return {text}", Kind.RETURN, 2.2)
    if not is_printed:
        yield tree.put(node, f"print({text})", Kind.STATEMENT, 3.4)
        names = (it.id for it in ast.walk(value) if isinstance(it, ast.Name))
        for name in names:
            if name in tree.variables(node):
                yield tree.put(node, f"{name} = {text}", Kind.STATEMENT, 2.8)


def _function(tree: Tree, node: Function) -> Iterator[Edit]:
    body = [it for it in node.body if not is_docstring(it)]
    if not body or not tree.is_alone(body[0]):
        return
    if any(called(it) == node.name for it in ast.walk(node)):
        top = [node, *tree.ancestors(node)][-1]
        if isinstance(top, ast.stmt):
            yield tree.before(top, DEEP_RECURSION, Kind.ADDITION, 3)._replace(line=body[0].lineno)
    if not isinstance(body[-1], ast.Return):
        for result, rarity in results_at(tree, body[-1]).items():
            yield tree.after(body[-1], f"return {result}", Kind.RETURN, 1.6 + rarity)
    for parameter in (it.arg for it in node.args.args if it.arg != "self"):
        if "collection" in tree.roles[node][parameter]:
            results = {"0": 2.2, "[]": 2.3, "False": 2.6, "True": 2.8, parameter: 2.8, "-1": 3.4}
            for result, rarity in results.items():
                guard = f"if len({parameter}) == 0: return {result}"
                yield tree.before(body[0], guard, Kind.EMPTY_CASE, rarity)
            yield tree.before(body[0], f"{parameter} = list({parameter})", Kind.CONVERSION, 3.4)


def _ended(tree: Tree, node: ast.stmt) -> Iterator[Edit]:
    """Statements that may be missing at the end of a block."""
    parent = tree.parent[node]
    if isinstance(parent, ast.If) and tree.is_in_loop(node):
        yield tree.after(node, "break", Kind.ADDITION, 2.8)
        yield tree.after(node, "continue", Kind.ADDITION, 3.6)
    loop = next((it for it in tree.ancestors(node) if isinstance(it, ast.While)), None)
    for name in ast.walk(loop.test) if loop else ():
        if isinstance(name, ast.Name) and name.id in tree.variables(node):
            for sign in "+-":
                yield tree.after(node, f"{name.id} {sign}= 1", Kind.ADDITION, 3.2)


def _removed(tree: Tree, node: ast.stmt) -> Iterator[Edit]:
    parent, is_only = tree.parent[node], len(tree.block_of(node)) == 1
    first, last = node.lineno, last_line(node)
    if last - first >= MOST_LINES or isinstance(node, ast.Import | ast.ImportFrom | ast.Pass):
        return
    rarity = (2.2 if called(getattr(node, "value", None)) == "print" else 2.8) + (last - first) / 2
    if is_only and not tree.is_elif(node):
        if else_line := tree.field[node] == "orelse" and _else_line(tree, parent):
            yield _lines_become(tree, else_line, last, "", Kind.REMOVAL, 2.4)._replace(line=first)
        yield tree.put(node, "pass", Kind.REMOVAL, rarity + 0.3)
    else:
        yield _lines_become(tree, first, last, "", Kind.REMOVAL, rarity)


def _moved(tree: Tree, node: ast.stmt) -> Iterator[Edit]:
    block, parent = tree.block_of(node), tree.parent[node]
    first, last, place = node.lineno, last_line(node), block.index(node)
    if last - first >= MOST_LINES or tree.is_elif(node):
        return

    def at_depth_of(other: ast.stmt) -> str:
        return _shifted(tree, first, last, tree.indent_of(other.lineno))

    def moved_to(line: int, text: str, kind: Kind, rarity: float) -> Edit:
        taken = Replacement(tree.start_of(first), tree.start_of(last + 1), "")
        start = tree.start_of(line)
        if start == len(tree.text) and not tree.text.endswith(tree.newline):
            text = tree.newline + text
        return tree.edit(kind, rarity, taken, Replacement(start, start, text))

    if isinstance(parent, ast.For | ast.While | ast.If) and len(block) > 1:
        for outer in [parent, *tree.ancestors(parent)][:3]:
            if isinstance(outer, ast.stmt) and last_line(outer) == last:
                yield _lines_become(tree, first, last, at_depth_of(outer), Kind.NESTING, 1.8)
        if not tree.is_elif(parent):
            yield moved_to(parent.lineno, at_depth_of(parent), Kind.NESTING, 3)
            if last_line(parent) > last:
                yield moved_to(last_line(parent) + 1, at_depth_of(parent), Kind.NESTING, 3.6)
    if place:
        inner = previous = block[place - 1]
        while body := getattr(inner, "orelse", None) or getattr(inner, "body", None):
            inner = body[-1]
            yield _lines_become(tree, first, last, at_depth_of(inner), Kind.NESTING, 2.8)
        if not is_docstring(previous) and not isinstance(previous, Function):
            yield moved_to(previous.lineno, at_depth_of(node), Kind.ORDER, 3.2)
    for later in block[place + 1 : place + 4]:
        if isinstance(later, ast.For | ast.While) and isinstance(node, ast.Assign):
            inner = later.body[0]
            yield moved_to(inner.lineno, at_depth_of(inner), Kind.NESTING, 3.2)


def _else_moved(tree: Tree, node: ast.stmt) -> Iterator[Edit]:
    """An `else` that ends a loop's body may have been meant for after the loop."""
    loop = next((it for it in tree.ancestors(node) if isinstance(it, ast.For | ast.While)), None)
    if not (isinstance(node, ast.If) and loop and last_line(loop) == last_line(node)):
        return
    if (else_line := _else_line(tree, node)) and last_line(node) - else_line < MOST_LINES:
        first, last = node.orelse[0].lineno, last_line(node)
        text = _shifted(tree, first, last, tree.indent_of(loop.lineno))
        yield _lines_become(tree, else_line, last, text, Kind.NESTING, 1.6)._replace(line=first)


def _else_line(tree: Tree, node: ast.AST) -> int | None:
    """If the `else` has a line to itself."""
    if not isinstance(node, ast.If | ast.For | ast.While) or not node.orelse:
        return None
    lines = range(last_line(node.body[-1]) + 1, node.orelse[0].lineno)
    return next((line for line in lines if tree.line(line).lstrip().startswith("else")), None)


def _shifted(tree: Tree, first: int, last: int, indent: str) -> str:
    old = tree.indent_of(first)
    lines = (tree.line(line) for line in range(first, last + 1))
    return "".join((it and indent + it.removeprefix(old)) + tree.newline for it in lines)


def _lines_become(tree: Tree, first: int, last: int, text: str, kind: Kind, rarity: float) -> Edit:
    return tree.edit(kind, rarity, Replacement(tree.start_of(first), tree.start_of(last + 1), text))
