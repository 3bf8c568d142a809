"""Edits that a reference's expressions and one-line statements suggest."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from judge.explain.edits.borrowing import Rendering, is_new, renderings, substitutes
from judge.explain.edits.edit import Edit, Kind
from judge.explain.edits.python.calls import with_argument
from judge.explain.edits.python.tree import AND, OR, Tree, binding, called

MOST_STRAIN = 2.2  # for additions, which have nothing to resemble
MOST_ADDITIONS = 4  # renderings of one piece at one place
SIMPLE = ast.Assign | ast.AugAssign | ast.Expr
Piece = tuple[ast.expr | ast.stmt, str]


def borrowed_edits(tree: Tree, reference: Tree) -> Iterator[Edit]:
    pieces: dict[str, list[Piece]] = defaultdict(list)
    for piece in reference.expressions:
        if (place := _place_of(reference, piece)) and "\n" not in reference.of(piece):
            pieces[place].append((piece, reference.of(piece)))
    pieces["statement"] = list(_short_statements(reference))
    rendered: dict[tuple[ast.AST, ast.AST], list[Rendering]] = {}

    def offers(place: str, node: ast.AST) -> Iterator[tuple[ast.AST, list[Rendering]]]:
        for theirs, text in pieces[place]:
            if (key := (theirs, tree.scope[node])) not in rendered:
                rendered[key] = renderings(text, reference.variables(theirs), tree.variables(node))
            yield theirs, rendered[key]

    pieces["value"] += pieces["result"]
    for node in tree.expressions:
        for theirs, texts in offers(_place_of(tree, node), node):
            assert isinstance(theirs, ast.expr)
            yield from _in_place_of(tree, node, texts, binding(theirs))
        if isinstance(node, ast.Call | ast.Constant):
            yield from _details(tree, node, reference)
    own = [text for node, text in _short_statements(tree) if isinstance(node, ast.If)]
    for statement in tree.statements:
        if tree.is_alone(statement) and not isinstance(statement, ast.FunctionDef | ast.ClassDef):
            for theirs, texts in offers("statement", statement):
                if reference.is_in_loop(theirs) == tree.is_in_loop(statement):
                    new = [it for it in texts[:MOST_ADDITIONS] if is_new(it.text, own)]
                    yield from _beside(tree, statement, new, theirs)


def _place_of(tree: Tree, node: ast.expr) -> str:
    """Expressions in the same kind of place may stand for each other."""
    if tree.is_condition(node):
        return "condition"
    if isinstance(tree.parent[node], ast.Return):
        return "result"
    if tree.field[node] == "iter":
        return "range"
    is_compound = isinstance(node, ast.BinOp | ast.Call | ast.Subscript | ast.IfExp | ast.ListComp)
    return "value" if is_compound and tree.field[node] not in ("targets", "target") else ""


def _in_place_of(tree: Tree, node: ast.expr, offers: list[Rendering], holds: int) -> Iterator[Edit]:
    is_condition = tree.is_condition(node)
    results = [name for name, roles in tree.variables(node).items() if "assigned" in roles]
    for text, rarity in substitutes(tree.of(node), offers, () if is_condition else results):
        yield tree.put(
            node, text, Kind.CONDITION if is_condition else Kind.EXPRESSION, rarity, holds
        )
    for text, strain in offers if tree.field[node] == "test" and holds > AND else ():
        if strain <= MOST_STRAIN:
            both, either = f"{text} and {tree.of(node, AND)}", f"{text} or {tree.of(node, OR)}"
            yield tree.put(node, both, Kind.CONDITION, 4 + strain, AND)
            yield tree.put(node, either, Kind.CONDITION, 4 + strain, OR)


def _details(tree: Tree, node: ast.Call | ast.Constant, reference: Tree) -> Iterator[Edit]:
    """The reference's numbers, and the options that it gives to the same function."""
    for theirs in reference.expressions:
        match node, theirs:
            case ast.Constant(int() | float()), ast.Constant(int() | float() as value) if value > 2:
                yield tree.put(node, reference.of(theirs), Kind.CONSTANT, 3.4)
            case ast.Call() as call, ast.Call(keywords=options) if called(call) == called(theirs):
                for option in options:
                    if all(it.arg != option.arg for it in call.keywords):
                        yield with_argument(tree, call, reference.of(option), 2.2)


def _short_statements(tree: Tree) -> Iterator[Piece]:
    """Not a `return` from a loop, which is the heart of a program and no special case."""
    for node in tree.statements:
        leaves = ast.Break | ast.Continue if tree.is_in_loop(node) else ast.Return
        match node:
            case ast.If(test, [only]) if isinstance(only, SIMPLE | leaves):
                text = f"if {tree.of(test)}: {tree.of(only)}"
            case _ if isinstance(node, SIMPLE):
                text = tree.of(node)
            case _:
                continue
        if "\n" not in text:
            yield node, text


def _beside(tree: Tree, node: ast.stmt, offers: list[Rendering], theirs: ast.AST) -> Iterator[Edit]:
    kind = Kind.SPECIAL_CASE if isinstance(theirs, ast.If) else Kind.ADDITION
    for text, strain in offers:
        if strain > MOST_STRAIN:
            break
        if not tree.is_elif(node):
            yield tree.before(node, text, kind, 4 + strain)
        if node is tree.block_of(node)[-1] and not isinstance(node, ast.Return):
            yield tree.after(node, text, kind, 4 + strain)
