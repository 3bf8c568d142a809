"""Edits of types, sizes and first values in C and C++."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from judge.explain.edits.c.printing import fields_of
from judge.explain.edits.c.tree import Tree, Variable, ancestors, operator, parent_of, part
from judge.explain.edits.edit import Edit, Kind, Replacement

# For each type, those that may have been needed: the rarity, and the letters for scanf and printf.
WIDER: dict[str, dict[str, tuple[float, str, str]]] = {
    "int": {"long long": (1.8, "lld", "lld"), "double": (3, "lf", "f")},
    "long": {"long long": (3, "lld", "lld")},
    "float": {"double": (2, "lf", "f"), "int": (3.8, "d", "d")},
    "double": {"float": (3.8, "f", "f")},
    "char": {"int": (3.4, "c", "c")},
}
EVERYWHERE = 2  # a change as common as this is also tried at all places at once


def declaration_edits(tree: Tree) -> Iterator[Edit]:
    for variable in tree.variables:
        yield from _first_value(tree, variable)
        yield from _size(tree, variable)
    for node in tree.all("parameter_declaration"):
        declarator = node.child_by_field_name("declarator")
        if tree.is_cpp and declarator and declarator.type == "identifier":
            yield tree.put(declarator, f"&{tree.of(declarator)}", Kind.TYPE, 3.4)
    for old, others in WIDER.items():
        places = [it for it in _written_types(tree) if tree.of(it) == old and not _is_counter(it)]
        for new, (rarity, *letters) in others.items():
            for place in places:
                is_repeated = parent_of(place).type == "type_descriptor"  # as in vector<int>
                if not is_repeated or len(places) == 1:
                    yield _retyped(tree, [place], new, letters, rarity + len(places) / 10)
            if len(places) > 1 and rarity <= EVERYWHERE:
                yield _retyped(tree, places, new, letters, rarity + 0.1)


def _is_counter(written: Node) -> bool:
    return [it.type for it in ancestors(written)][:2] == ["declaration", "for_statement"]


def _written_types(tree: Tree) -> Iterator[Node]:
    for node in tree.all("primitive_type", "sized_type_specifier"):
        parent = parent_of(node)
        declarator = parent.child_by_field_name("declarator")
        of_main = any(
            it.type == "function_declarator" and tree.of(it).startswith("main")
            for it in (declarator, *ancestors(node))
            if it
        )
        if parent.type != "sized_type_specifier" and not of_main:
            yield node


def _retyped(tree: Tree, places: list[Node], new: str, letters: list[str], rarity: float) -> Edit:
    """The formats that read or print these variables change with them."""
    replacements = [Replacement(it.start_byte, it.end_byte, new) for it in places]
    declarations = [parent_of(it) for it in places]
    names = {tree.of(it.name) for it in tree.variables if it.declaration in declarations}
    for field in fields_of(tree):
        if names & set(re.findall(r"\w+", re.sub(r"\[.*\]", "", tree.of(field.value)))):
            replacements.append(Replacement(*field.letters, letters[0 if field.reads else 1]))
    return tree.edit(Kind.TYPE, rarity, *replacements)


def _first_value(tree: Tree, variable: Variable) -> Iterator[Edit]:
    name, declaration = variable.name, variable.declaration
    if declaration.type != "declaration" or parent_of(declaration) == tree.root:
        return
    declarator = next(it for it in (name, *ancestors(name)) if it.parent == declaration)
    end = declarator.end_byte
    if declarator.type == "array_declarator":
        yield tree.edit(Kind.INITIAL_VALUE, 1.8, Replacement(end, end, " = {0}"))
    elif declarator == name and variable.is_number and (uses := tree.uses(variable)):
        first = parent_of(uses[0])
        is_set = operator(first) in ("&", ">>") or (
            operator(first) == "="
            and part(first, "left") == uses[0]
            and not any(it.start_byte < first.end_byte for it in uses[1:])
            and not any(it.type == "if_statement" for it in ancestors(first))
        )
        if not is_set:
            yield tree.edit(Kind.INITIAL_VALUE, 0.8, Replacement(end, end, " = 0"))
            yield tree.edit(Kind.INITIAL_VALUE, 1.4, Replacement(end, end, " = 1"))


def _size(tree: Tree, variable: Variable) -> Iterator[Edit]:
    declarator = parent_of(variable.name)
    size = declarator.child_by_field_name("size")
    if declarator.type == "function_declarator":  # as `vector<int> v(n)` is read
        size = next(iter(part(declarator, "parameters").named_children), None)
    if size and size.type != "number_literal":
        yield tree.put(size, f"{tree.of(size)} + 1", Kind.SIZE, 1.8)
