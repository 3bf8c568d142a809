"""Edits of which variable is named, and of names that nothing defines."""

import ast
import builtins
import difflib
from collections import defaultdict
from collections.abc import Iterator

from judge.explain.edits.edit import Edit, Kind, Replacement, joined
from judge.explain.edits.python.tree import Function, Tree

MOST_OTHERS = 8
FIRST_VALUES = "0", "[]", "1", "False", "True", "()", '""', "{}", "-1"
MODULES = "bisect collections functools heapq itertools math random re string sys"
MEMBERS = {
    "collections": "Counter OrderedDict defaultdict deque",
    "functools": "cache lru_cache reduce",
    "heapq": "heapify heappop heappush",
    "itertools": "accumulate combinations permutations product",
    "math": "ceil exp factorial floor gcd inf log pi sqrt",
}
IMPORTS = {
    "np": "import numpy as np",
    **{module: f"import {module}" for module in MODULES.split()},
    **{it: f"from {home} import {it}" for home, names in MEMBERS.items() for it in names.split()},
}


def name_edits(tree: Tree) -> Iterator[Edit]:
    unknown: dict[tuple[ast.AST, str], list[ast.Name]] = defaultdict(list)
    for node in tree.expressions:
        if not isinstance(node, ast.Name) or node.id == "self":
            continue
        if node.id in tree.variables(node):
            yield from _other_variables(tree, node, 2.6 if isinstance(node.ctx, ast.Load) else 3.2)
        elif node.id not in tree.defined:
            if not hasattr(builtins, node.id):
                unknown[tree.scope[node], node.id].append(node)
            elif tree.field[node] != "func":  # as `list` for `lst`
                yield from _other_variables(tree, node, 2.6)
    for uses in unknown.values():
        yield from _unknown_name(tree, uses)
    for scope, variables in tree.roles.items():
        yield from _unset_variables(tree, scope, variables)


def _other_variables(tree: Tree, node: ast.Name, rarity: float) -> Iterator[Edit]:
    variables = tree.variables(node)
    is_collection = "collection" in variables.get(node.id, ())
    own = tree.roles[tree.scope[node]]

    def strain(name: str) -> float:
        is_other_sort = ("collection" in variables[name]) != is_collection
        return (1.2 if is_other_sort else 0) + (0 if name in own else 0.6)

    for name in sorted(variables, key=strain)[:MOST_OTHERS]:
        yield tree.put(node, name, Kind.VARIABLE, rarity + strain(name))
        is_value = isinstance(node.ctx, ast.Load) and not is_collection
        if is_value and "collection" in variables[name]:
            is_result = isinstance(tree.parent[node], ast.Return)
            yield tree.put(node, f"len({name})", Kind.EXPRESSION, 3 if is_result else 4.4)
            if "loop" in variables.get(node.id, ()):
                yield tree.put(node, f"{name}[{node.id}]", Kind.EXPRESSION, 3.4)
                yield tree.put(node, f"{name}.index({node.id})", Kind.EXPRESSION, 4.2)
    if isinstance(tree.parent[node], ast.Return | ast.Assign) and isinstance(node.ctx, ast.Load):
        for constant in "0", "1":
            yield tree.put(node, constant, Kind.EXPRESSION, 3.8)


def _unknown_name(tree: Tree, uses: list[ast.Name]) -> Iterator[Edit]:
    first = uses[0]
    name, variables = first.id, tree.variables(first)
    if name in IMPORTS:
        edit = tree.before(tree.statements[0], IMPORTS[name], Kind.IMPORT, 0.5)
        yield edit._replace(line=first.lineno)
    known = [*variables, *sorted(tree.defined)]
    alike = difflib.get_close_matches(name, [*known, *dir(builtins)], cutoff=0.6)
    for other in dict.fromkeys([*alike, *known]):
        rarity = 0.6 if other in alike else 1.2
        yield joined([tree.put(use, other, Kind.VARIABLE, rarity) for use in uses], rarity)
        yield tree.put(first, other, Kind.VARIABLE, rarity + 1)
        if tree.field[first] == "func" and "collection" in variables.get(other, ()):
            yield tree.put(first, f"{other}.{name}", Kind.CALL, 1.5)
    scope = tree.scope[first]
    for parameter in scope.args.args if isinstance(scope, Function) else ():
        start = tree.span(parameter)[0]
        renaming = Replacement(start, start + len(parameter.arg), name)
        yield Edit(first.lineno, Kind.VARIABLE, 1.4, (renaming,))
    yield from _first_values(tree, first, 1.6)


def _unset_variables(tree: Tree, scope: ast.AST, variables: dict[str, set[str]]) -> Iterator[Edit]:
    """Those that are first set in a block which may not run, or from their own value."""
    seen = {name for name, roles in variables.items() if "parameter" in " ".join(roles)}
    for node in tree.expressions:
        if not isinstance(node, ast.Name) or tree.scope[node] is not scope:
            continue
        if node.id in seen or node.id not in variables:
            continue
        seen.add(node.id)
        statement = _outermost(tree, node)
        if isinstance(statement, ast.For | ast.While | ast.If | ast.AugAssign):
            yield from _first_values(tree, node, 3.4)
        if scope is not tree.module and node.id in tree.roles[tree.module]:
            yield tree.before(statement, f"global {node.id}", Kind.ADDITION, 2)


def _first_values(tree: Tree, use: ast.Name, rarity: float) -> Iterator[Edit]:
    statement = _outermost(tree, use)
    for place, value in enumerate(FIRST_VALUES):
        yield tree.before(statement, f"{use.id} = {value}", Kind.INITIAL_VALUE, rarity + place / 6)


def _outermost(tree: Tree, node: ast.expr) -> ast.stmt:
    statements = [it for it in tree.ancestors(node) if isinstance(it, ast.stmt)]
    scope = tree.scope[node]
    if statements:
        return statements[-1]
    assert isinstance(scope, Function)  # the node is a parameter's default
    return scope
