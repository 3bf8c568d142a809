"""Edits that change, move, remove or add a statement in C and C++."""

from collections.abc import Iterator

from tree_sitter import Node

from judge.explain.edits.c.tree import (
    LOOPS,
    Tree,
    ancestors,
    is_in_loop,
    is_statement,
    items,
    parent_of,
    part,
)
from judge.explain.edits.edit import Edit, Kind, Replacement

SIMPLE = "expression_statement", "break_statement", "continue_statement", "return_statement"


def statement_edits(tree: Tree) -> Iterator[Edit]:
    for node in tree.all(*SIMPLE):
        if any(it.type == "function_definition" for it in ancestors(node)):
            yield from _simple(tree, node)
            yield from _moved(tree, node)
    for node in tree.all("if_statement", *LOOPS):
        yield from _branching(tree, node)
    for node in tree.all("case_statement"):
        if len(items(node)) > 1 and items(node)[-1].type == "expression_statement":
            yield tree.add(items(node)[-1], "break;", Kind.ADDITION, 1.8, after=True)


def removal(tree: Tree, node: Node, rarity: float) -> Edit:
    return Edit(tree.line_at(node.start_byte), Kind.REMOVAL, rarity, (tree.without(node),))


def _simple(tree: Tree, node: Node) -> Iterator[Edit]:
    if tree.of(node) == ";":
        return
    yield removal(tree, node, 2.6)
    if node.type != "expression_statement":
        for word in ("break;", "continue;") if is_in_loop(node) else ():
            yield tree.put(node, word, Kind.STATEMENT, 2.8)
        return
    owner = _owner(node)
    if owner and owner.type == "if_statement" and not _neighbour(node, 1) and is_in_loop(node):
        yield tree.add(node, "break;", Kind.ADDITION, 3.2, after=True)
        yield tree.add(node, "continue;", Kind.ADDITION, 3.8, after=True)


def _moved(tree: Tree, node: Node) -> Iterator[Edit]:
    text, line = tree.of(node), tree.line_at(node.start_byte)

    def moved(to: Node, is_after: bool, kind: Kind, rarity: float) -> Iterator[Edit]:
        replacements = sorted([tree.without(node), tree.beside(to, text, is_after)])
        if tree.can_move(node, to):
            yield Edit(line, kind, rarity, tuple(replacements))

    if parent_of(node).type != "compound_statement":
        return
    if (owner := _owner(node)) and parent_of(owner).type == "compound_statement":
        yield from moved(owner, True, Kind.NESTING, 3.6 if _neighbour(node, 1) else 2.6)
        yield from moved(owner, False, Kind.NESTING, 3.8 if _neighbour(node, -1) else 3)
    for step in -1, 1:
        if not (other := _neighbour(node, step)) or not is_statement(other):
            continue
        if step == 1 or other.type not in SIMPLE:
            yield from moved(other, step == 1, Kind.ORDER, 3.4)
        body = other.child_by_field_name("body") or other.child_by_field_name("consequence")
        if body and tree.of(body) != ";":
            inner = items(body) if body.type == "compound_statement" else [body]
            for edge in inner[-1:] if step == -1 else inner[:1]:
                has_no_braces = edge == body and step == -1
                yield from moved(edge, step == -1, Kind.NESTING, 2 if has_no_braces else 3.2)


def _branching(tree: Tree, node: Node) -> Iterator[Edit]:
    body = node.child_by_field_name("body") or part(node, "consequence")
    following = _neighbour(node, 1)
    if tree.of(body) == ";" and following:  # which was meant to be the body
        yield tree.put(body, "", Kind.REMOVAL, 0.8)
    keyword, otherwise = node.children[0], node.child_by_field_name("alternative")
    if node.type == "while_statement":
        yield tree.put(keyword, "if", Kind.STATEMENT, 3.8)
    if node.type != "if_statement":
        return
    if not otherwise:
        yield tree.put(keyword, "while", Kind.STATEMENT, 3.6)
        if following and following.type == "if_statement":
            yield tree.put(following.children[0], "else if", Kind.STATEMENT, 2.6)
        if tree.of(node).count("\n") < 3:
            yield removal(tree, node, 3.2)
    elif items(otherwise)[0].type == "if_statement" and parent_of(node).type != "else_clause":
        word = Replacement(otherwise.start_byte, items(otherwise)[0].start_byte, "")
        yield tree.edit(Kind.STATEMENT, 2.6, word)


def _owner(node: Node) -> Node | None:
    """The `if` or the loop in whose body the statement stands."""
    around = (it for it in ancestors(node) if it.type not in ("compound_statement", "else_clause"))
    owner = next(around)
    return owner if owner.type in ("if_statement", *LOOPS) else None


def _neighbour(node: Node, step: int) -> Node | None:
    if parent_of(node).type != "compound_statement":
        return None
    block = items(parent_of(node))
    place = block.index(node) + step
    return block[place] if 0 <= place < len(block) else None
