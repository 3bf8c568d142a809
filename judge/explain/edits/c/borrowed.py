"""Edits that a reference's expressions and short statements suggest, in C and C++."""

import re
from collections import defaultdict
from collections.abc import Iterator

from tree_sitter import Node

from judge.explain.edits.borrowing import Rendering, renderings, substitutes
from judge.explain.edits.c.tree import (
    BINDINGS,
    LOOPS,
    Tree,
    ancestors,
    binding,
    condition_of,
    descendants,
    is_in_loop,
    items,
    operator,
    parent_of,
)
from judge.explain.edits.edit import Edit, Kind

MOST_STRAIN = 1.6  # for additions, which have nothing to resemble
MOST_ADDITIONS = 2  # renderings of one piece at one place
KEYWORDS = "if", "return", "break", "continue", "int", "long", "double", "float", "char", "EOF"


def borrowed_edits(tree: Tree, reference: Tree) -> Iterator[Edit]:
    ours, theirs = _roles(tree), _roles(reference)
    pieces: dict[str, list[Node]] = defaultdict(list)
    for node in reference.nodes:
        if (place := _place_of(node)) and _needs_only(reference, node, tree.text):
            pieces[place].append(node)
    rendered: dict[tuple[Node, tuple[str, ...]], list[Rendering]] = {}
    for node in tree.nodes:
        place = _place_of(node)
        names = tuple(tree.visible(node)) if pieces[place] else ()
        for piece in pieces[place]:
            if (piece, names) not in rendered:
                text = " ".join(it.strip() for it in reference.of(piece).splitlines())
                rendered[piece, names] = renderings(text, theirs, {it: ours[it] for it in names})
            offers = rendered[piece, names]
            if place == "statement":
                yield from _beside(tree, node, piece, offers)
            else:
                yield from _in_place_of(tree, node, piece, offers, place == "condition")


def _place_of(node: Node) -> str:
    """Pieces from the same kind of place may stand for each other."""
    around = list(ancestors(node))
    if not any(it.type == "compound_statement" for it in around):
        return ""
    if node.type in ("expression_statement", "return_statement", "if_statement", *LOOPS):
        return "statement"
    if operator(around[0]) in ("&&", "||") or any(condition_of(it) == node for it in around[:2]):
        return "condition"
    is_value = around[0].type in ("assignment_expression", "init_declarator") and (
        around[0].end_byte == node.end_byte and node.type != "argument_list"
    )
    is_arithmetic = node.type == "binary_expression" and binding(node) >= BINDINGS["+"]
    return "value" if is_value or is_arithmetic else ""


def _needs_only(reference: Tree, node: Node, text: str) -> bool:
    """Whether the piece is short, and names no function or macro that `text` lacks."""
    if node.type in LOOPS or node.child_by_field_name("alternative"):
        return False
    inside = list(descendants(node))
    names = [it for it in inside if it.type == "identifier" and not reference.variable(it)]
    has_comment = any(it.type == "comment" for it in inside)
    return not has_comment and all(
        reference.of(it) in KEYWORDS or re.search(rf"\b{reference.of(it)}\b", text) for it in names
    )


def _roles(tree: Tree) -> dict[str, set[str]]:
    roles: dict[str, set[str]] = defaultdict(set)
    for variable in tree.variables:
        roles[tree.of(variable.name)].add(variable.sort)
    for node in tree.all("identifier"):
        if tree.of(node) not in roles:
            continue
        parent, found = parent_of(node), roles[tree.of(node)]
        if operator(parent) in ("&", ">>") or "getchar" in tree.of(parent)[:40].partition(";")[0]:
            found.add("read")
        elif operator(parent) in ("++", "--", "+=", "-="):
            found.add("loop" if parent_of(parent).type == "for_statement" else "counted")
        elif operator(parent) == "=" and items(parent)[0] == node:
            found.add("assigned")
    return dict(roles)


def _in_place_of(
    tree: Tree, node: Node, piece: Node, offers: list[Rendering], is_condition: bool
) -> Iterator[Edit]:
    kind = Kind.CONDITION if is_condition else Kind.EXPRESSION
    for text, rarity in substitutes(tree.of(node), offers, ()):
        yield tree.put(node, text, kind, rarity + 0.4, binding(piece))
    is_whole = operator(parent_of(node)) not in ("&&", "||")
    if is_condition and is_whole and binding(piece) > BINDINGS["&&"]:
        for text, strain in offers[:MOST_ADDITIONS]:
            for sign in ("&&", "||") if strain <= MOST_STRAIN else ():
                both = f"{tree.of(node, BINDINGS[sign])} {sign} {text}"
                yield tree.put(node, both, kind, 3.8 + strain, BINDINGS[sign])


def _beside(tree: Tree, node: Node, piece: Node, offers: list[Rendering]) -> Iterator[Edit]:
    if is_in_loop(node) != is_in_loop(piece) or parent_of(node).type != "compound_statement":
        return
    kind = Kind.SPECIAL_CASE if piece.type == "if_statement" else Kind.ADDITION
    for text, strain in offers[:MOST_ADDITIONS]:
        if strain <= MOST_STRAIN and piece.type != "return_statement":
            yield tree.add(node, text, kind, 3.8 + strain, after=False)
            if items(parent_of(node))[-1] == node and node.type != "return_statement":
                yield tree.add(node, text, kind, 3.8 + strain, after=True)
