"""Edits of how C and C++ programs read and print."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from judge.explain.edits.c.statements import removal
from judge.explain.edits.c.tree import LOOPS, Tree, ancestors, descendants, items, parent_of, part
from judge.explain.edits.edit import Clues, Edit, Kind, Replacement, joined
from judge.explain.edits.wording import decimal_places, is_never_expected

CONVERSION = r"%%|%[-+0# ]*\d*(?:\.\d+)?([hlLz]*[a-zA-Z])"
LETTERS = {"long long": "lld", "long": "ld", "int": "d", "float": "f", "double": "lf"}


class Field(NamedTuple):
    """One conversion of a scanf or printf."""

    letters: tuple[int, int]  # the span of "lld" in "%5lld"
    value: Node
    reads: bool


def fields_of(tree: Tree) -> Iterator[Field]:
    for node in tree.all("call_expression"):
        arguments = items(part(node, "arguments"))
        if tree.called(node) in ("scanf", "printf") and arguments:
            found = [it for it in re.finditer(CONVERSION, tree.of(arguments[0])) if it[1]]
            start = arguments[0].start_byte
            for conversion, value in zip(found, arguments[1:], strict=False):
                letters = start + conversion.start(1), start + conversion.end(1)
                yield Field(letters, value, tree.called(node) == "scanf")


def printing_edits(tree: Tree, clues: Clues) -> Iterator[Edit]:
    for field in fields_of(tree):
        yield from _field(tree, field)
    for node in tree.all("call_expression"):
        if tree.called(node) == "scanf":
            yield from _reading(tree, node)
    prints = [it for it in tree.all("expression_statement") if _prints(tree, it)]
    prompts = [removal(tree, it, 1) for it in prints if _is_prompt(tree, it, clues)]
    yield from prompts
    if len(prompts) > 1:
        yield joined(prompts, 1.2)
    for node in prints:
        yield from _line_ends(tree, node)
        if stream := re.match(r"(std::)?cout", tree.of(node)):
            for digits in decimal_places(clues):
                setting = f"{stream[0]} << {stream[1] or ''}fixed; {stream[0]}.precision({digits});"
                outer = [it for it in (node, *ancestors(node)) if it == node or it.type in LOOPS]
                yield tree.add(outer[-1], setting, Kind.FORMAT, 1.6, after=False)


def _field(tree: Tree, field: Field) -> Iterator[Edit]:
    written = tree.text[slice(*field.letters)]
    name = next((it for it in descendants(field.value) if it.type == "identifier"), None)
    variable = tree.variable(name) if name else None
    if variable and (letters := LETTERS.get(tree.type_of(variable))):
        is_same = {written, letters} <= {"d", "i"} or (
            not field.reads and {written, letters} <= {"f", "lf"}
        )
        if not is_same:
            yield tree.edit(Kind.FORMAT, 1.2, Replacement(*field.letters, letters))
    if written in ("c", "i") or (written == "d" and not field.reads):
        other = "c" if written == "d" else "d"
        yield tree.edit(Kind.FORMAT, 3.4, Replacement(*field.letters, other))
    if field.reads and variable and variable.is_number and field.value == name:
        yield tree.put(field.value, f"&{tree.of(field.value)}", Kind.FORMAT, 0.5)
    if not field.reads and tree.of(field.value).startswith("&"):
        yield tree.put(field.value, tree.of(field.value)[1:], Kind.FORMAT, 0.5)


def _reading(tree: Tree, call: Node) -> Iterator[Edit]:
    """Anything in a scanf's format, besides its conversions, must be in the input too."""
    for pattern in items(part(call, "arguments"))[:1]:
        conversions = [it[0] for it in re.finditer(CONVERSION, tree.of(pattern))]
        plain = " ".join(re.sub(r"\.\d+", "", it) for it in conversions)
        is_plain = re.sub(r"\s|\\n", "", tree.of(pattern)) == f'"{plain}"'.replace(" ", "")
        if conversions and not is_plain:
            yield tree.put(pattern, f'"{plain}"', Kind.FORMAT, 1)
        if "%c" in conversions:
            yield tree.put(pattern, f'" {plain}"', Kind.FORMAT, 2)


def _line_ends(tree: Tree, node: Node) -> Iterator[Edit]:
    stream = re.match(r"(std::)?cout", tree.of(node))
    if stream:
        end = node.end_byte - 1
        for text in '" "', r'"\n"', f"{stream[1] or ''}endl":
            yield tree.edit(Kind.TEXT, 2.8, Replacement(end, end, f" << {text}"))
    line_end = rf'{stream[0]} << "\n";' if stream else r'printf("\n");'
    for loop in ancestors(node):
        if loop.type in LOOPS and parent_of(loop).type == "compound_statement":
            yield tree.add(loop, line_end, Kind.ADDITION, 2.4, after=True)


def _prints(tree: Tree, node: Node) -> bool:
    return bool(re.match(r"(std::)?(printf|puts|putchar|cout)\b", tree.of(node)))


def _is_prompt(tree: Tree, node: Node, clues: Clues) -> bool:
    names = [it for it in descendants(node) if it.type == "identifier" and tree.variable(it)]
    texts = [tree.of(it) for it in descendants(node) if it.type == "string_literal"]
    return not names and any(is_never_expected(text, clues) for text in texts)
