"""Edits of operators, constants, variables and calls in C and C++."""

import itertools
import re
from collections.abc import Iterator

from tree_sitter import Node

from judge.explain.edits.c.tree import (
    ATOM,
    BINDINGS,
    Tree,
    ancestors,
    binding,
    condition_of,
    descendants,
    items,
    operator,
    parent_of,
    part,
)
from judge.explain.edits.edit import Edit, Kind, Replacement
from judge.explain.edits.operators import ARITHMETIC, COMPARISONS, Slips, nearby_integers

SUM, PRODUCT = BINDINGS["+"], BINDINGS["*"]
LOGIC = {"&&": "||", "||": "&&", "&": "&&", "|": "||"}
CONFUSED = """
    min max | floor ceil round | abs fabs | lower_bound upper_bound | front back | sin cos
    push_back push_front | pop_back pop_front | min_element max_element | toupper tolower
    isalpha isdigit isalnum | log log2 log10 | INT_MAX INT_MIN | first second
"""
GROUPS = [group.split() for line in CONFUSED.splitlines() for group in line.split("|")]
COMMON_CHARACTERS = "' '", r"'\n'", "'0'", r"'\0'"
MOST_OTHERS = 6
LARGE = 10**4  # a constant from here up may be meant as infinity


def expression_edits(tree: Tree) -> Iterator[Edit]:
    for node in tree.nodes:
        match node.type:
            case "binary_expression":
                yield from _binary(tree, node)
            case "assignment_expression" | "update_expression":
                yield from _assignment(tree, node)
            case "unary_expression":
                yield tree.put_part(node, part(node, "argument"), Kind.OPERATOR, 2.4)
            case "conditional_expression" if len(items(node)) == 3:
                yield tree.swap(items(node)[1], items(node)[2], 2.4)
            case "number_literal" | "preproc_arg":
                yield from _number(tree, node)
            case "char_literal":
                yield from _character(tree, node)
            case "true" | "false":
                other = "true" if node.type == "false" else "false"
                yield tree.put(node, other, Kind.CONSTANT, 2)
            case "identifier" | "field_identifier":
                yield from _name(tree, node)
            case "call_expression":
                yield from _call(tree, node)
        if test := condition_of(node):
            yield from _condition(tree, node, test)


def _binary(tree: Tree, node: Node) -> Iterator[Edit]:
    left, sign, right = (part(node, it) for it in ("left", "operator", "right"))
    old = sign.type
    if old in ("<<", ">>") and re.match(r"(std::)?c(in|out|err)\b", tree.of(node)):
        return
    if old in COMPARISONS:
        for new, rarity in COMPARISONS[old].items():
            yield tree.put(sign, new, Kind.COMPARISON, rarity)
        if old == "==" and parent_of(node).type == "expression_statement":
            yield tree.put(sign, "=", Kind.OPERATOR, 0.8)
        if left.type == "binary_expression" and operator(left) in COMPARISONS:  # a < b < c
            both = f"{tree.of(left)} && {tree.of(part(left, 'right'))} {old} {tree.of(right)}"
            yield tree.put(node, both, Kind.CONDITION, 0.8, BINDINGS["&&"])
    if old in LOGIC:
        yield tree.put(sign, LOGIC[old], Kind.CONDITION, 2)
    for new, rarity in ARITHMETIC.get(old, {}).items():
        yield tree.put(sign, new, Kind.OPERATOR, rarity)
    if old not in COMPARISONS:
        for kept, dropped in (left, right), (right, left):
            if tree.of(dropped) == "1" and binding(node) == SUM:
                yield tree.put_part(node, kept, Kind.OFF_BY_ONE, 1.6)
            else:
                yield tree.put_part(
                    node, kept, Kind.CONDITION if old in LOGIC else Kind.EXPRESSION, 3
                )
    if old in ("-", "/", "%"):
        yield tree.swap(left, right, 2.6, binding(node) + 1)
    casts = {"/": ("(double) ", 1.6), "*": ("(long long) ", 2.2), "<<": ("(long long) ", 2.2)}
    if old in casts:
        yield tree.put(left, casts[old][0] + tree.of(left, ATOM), Kind.CONVERSION, casts[old][1])
    if left.type == "binary_expression" and min(binding(left), binding(node)) >= SUM:
        rest = f"({tree.of(part(left, 'right'))} {old} {tree.of(right)})"
        text = f"{tree.of(part(left, 'left'))} {operator(left)} {rest}"
        yield tree.put(node, text, Kind.GROUPING, 2.6, binding(left))
    if right.type == "binary_expression":
        first = f"({tree.of(left)} {old} {tree.of(part(right, 'left'))})"
        text = f"{first} {operator(right)} {tree.of(part(right, 'right'))}"
        if operator(right) not in COMPARISONS or old in ARITHMETIC:
            yield tree.put(node, text, Kind.GROUPING, 2.6, binding(right))


def _assignment(tree: Tree, node: Node) -> Iterator[Edit]:
    sign = part(node, "operator")
    others: Slips = {
        "++": {"--": 2.4},
        "--": {"++": 2.4},
        "=": {"+=": 2.8},
        "+=": {"=": 2.6, "-=": 2.6},
        "-=": {"=": 2.8, "+=": 2.6},
        "*=": {"=": 3, "+=": 3},
        "/=": {"%=": 2.4},
        "%=": {"/=": 2.4},
    }
    for new, rarity in others.get(sign.type, {}).items():
        yield tree.put(sign, new, Kind.OPERATOR, rarity)
    is_tested = parent_of(node).type in ("parenthesized_expression", "condition_clause")
    if sign.type == "=" and is_tested:
        value = part(node, "right")
        yield tree.put(sign, "==", Kind.COMPARISON, 1.2)
        if operator(value) in COMPARISONS:  # c = getchar() != EOF
            stored = f"({tree.of(part(node, 'left'))} = {tree.of(part(value, 'left'))})"
            text = f"{stored} {operator(value)} {tree.of(part(value, 'right'))}"
            yield tree.put(node, text, Kind.GROUPING, 0.8)


def _condition(tree: Tree, statement: Node, test: Node) -> Iterator[Edit]:
    if operator(test) not in (*COMPARISONS, "!"):
        yield tree.put(test, f"!{tree.of(test, ATOM)}", Kind.CONDITION, 3)
    if statement.type == "if_statement":
        return
    read = re.findall(r"(\w+)\s*=\s*getchar\b", tree.of(statement))
    for name, end in itertools.product(dict.fromkeys(read), ("EOF", r"'\n'")):
        text = f"{tree.of(test, BINDINGS['&&'])} && {name} != {end}"
        yield tree.put(test, text, Kind.CONDITION, 1.8)


def _number(tree: Tree, node: Node) -> Iterator[Edit]:
    written = re.match(r"-?[\d.]+(e-?\d+)?(?=[uUlLf]*\s*($|/))", tree.of(node))
    if not written or not re.fullmatch(r"-?(\d+\.?\d*|\.\d+)(e-?\d{1,2})?", written[0]):
        return
    value = float(written[0])
    is_size = any(it.type == "array_declarator" for it in ancestors(node))
    if is_size or (node.type == "preproc_arg" and value >= 10):
        others = {f"{value * 10:.0f}": 2.6, f"{value + 1:.0f}": 2.6}
    elif value >= LARGE:
        others = {"4e18": 1.6, "2e9": 2.6, f"{value * 10:.0f}": 3, f"{value + 1:.0f}": 3}
    elif written[0].lstrip("-").isdigit():
        others = {str(new): rarity for new, rarity in nearby_integers(int(value)).items()}
        if operator(parent_of(node)) == "/":
            others[f"{value:.1f}"] = 1.8
        if value == 0 and parent_of(node).type in ("init_declarator", "assignment_expression"):
            others |= {"1e9": 3.2, "-1e9": 3.2}
    else:
        others = {"0": 3, "1": 3, "1e-12": 3, repr(value * 2): 3.5}
    span = node.start_byte, node.start_byte + written.end()
    for text, rarity in others.items():
        yield tree.edit(Kind.SIZE if is_size else Kind.CONSTANT, rarity, Replacement(*span, text))


def _character(tree: Tree, node: Node) -> Iterator[Edit]:
    own = [tree.of(it) for it in tree.all("char_literal")]
    for other in list(dict.fromkeys([*COMMON_CHARACTERS, *own]))[:8]:
        yield tree.put(node, other, Kind.CONSTANT, 3.4)
    if operator(parent_of(node)) in ("==", "!="):
        yield tree.put(node, "EOF", Kind.CONSTANT, 2.4)
    if tree.of(node)[1].isdigit():
        yield tree.put(node, tree.of(node)[1], Kind.CONSTANT, 2.8)


def _name(tree: Tree, node: Node) -> Iterator[Edit]:
    name, parent = tree.of(node), parent_of(node)
    if not any(it.type == "compound_statement" for it in ancestors(node)):
        return
    for other in (it for group in GROUPS if name in group for it in group):
        yield tree.put(node, other, Kind.CALL, 2.2)
    if name == "INT_MAX":
        yield tree.put(node, "4e18", Kind.CONSTANT, 1.8)
    macros = [tree.of(part(it, "name")) for it in tree.all("preproc_def")]
    for other in macros[:MOST_OTHERS] if name in macros else ():
        yield tree.put(node, other, Kind.CONSTANT, 3)
    if node.type != "identifier" or not (variable := tree.variable(node)):
        return
    if "declarator" in parent.type and parent.child_by_field_name("declarator") == node:
        return
    alike = [other for other, it in tree.visible(node).items() if it.sort == variable.sort]
    if tree.called(parent_of(parent)) in ("min", "max"):  # which want one type exactly
        alike = [
            it for it in alike if tree.type_of(tree.visible(node)[it]) == tree.type_of(variable)
        ]
    for other in alike[-MOST_OTHERS:]:
        yield tree.put(node, other, Kind.VARIABLE, 2.4 + min(len(alike), MOST_OTHERS) / 6)
    is_stored = parent.type in ("update_expression", "pointer_expression") or (
        parent.type == "assignment_expression" and part(parent, "left") == node
    )
    if variable.sort == "integer" and not is_stored and operator(parent) != ">>":
        is_sum = parent.type == "binary_expression" and binding(parent) == SUM
        is_index = parent.type.startswith("subscript")
        rarity = 2.2 if is_index else 3.6 if is_sum or operator(parent) in COMPARISONS else 2.8
        for sign in "+-":
            yield tree.put(node, f"{name} {sign} 1", Kind.OFF_BY_ONE, rarity, SUM)
        if operator(parent) in ("+", "+=", "=") and re.search(
            rf"\b{name}\s*=\s*getchar", tree.text
        ):
            yield tree.put(node, f"{name} - '0'", Kind.CONVERSION, 2, SUM)


def _call(tree: Tree, node: Node) -> Iterator[Edit]:
    arguments = items(part(node, "arguments"))
    values = arguments[1:] if tree.called(node).endswith(("printf", "scanf")) else arguments
    for left, right in itertools.combinations(values[:4], 2):
        has_literal = any("literal" in it.type for it in (*descendants(left), *descendants(right)))
        yield tree.swap(left, right, 3.4 if has_literal else 2.4)
    if tree.called(node) in ("size", "length", "strlen"):
        for sign in "+-":
            yield tree.put(node, f"{tree.of(node)} {sign} 1", Kind.OFF_BY_ONE, 2.6, SUM)
        yield tree.put(node, f"(int) {tree.of(node)}", Kind.CONVERSION, 2.4)
