"""A C or C++ program's syntax tree, tied to its text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import tree_sitter_c
import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

from judge.explain.edits.edit import Edit, Kind, Page, Replacement

LOOPS = "for_statement", "while_statement", "do_statement", "for_range_loop"
INTEGER = r"\b(int|long|short|unsigned|char|bool|size_t|u?int\d+_t|u?ll)\b"
REAL = r"\b(float|double|ld)\b"
# How tightly each operator holds, from 1; whatever is not listed holds tighter than all.
LEVELS = "= ; ? ; || ; && ; | ; ^ ; & ; == != ; < <= > >= ; << >> ; + - ; * / %"
BINDINGS = {it: place for place, row in enumerate(LEVELS.split(";"), 1) for it in row.split()}
ATOM = len(BINDINGS)


class Variable(NamedTuple):
    name: Node
    declaration: Node
    sort: str  # "integer", "real", or else its type as written
    reach: tuple[int, int]  # the span in which it can be named

    @property
    def is_number(self) -> bool:
        return self.sort in ("integer", "real")


def part(node: Node, field: str) -> Node:
    found = node.child_by_field_name(field)
    assert found, field
    return found


def parent_of(node: Node) -> Node:
    assert node.parent
    return node.parent


def ancestors(node: Node) -> Iterator[Node]:
    while node.parent:
        node = node.parent
        yield node


def descendants(node: Node) -> Iterator[Node]:
    """In the order of the text, with the node itself. What did not parse is left out."""
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        pending += [it for it in reversed(node.named_children) if it.type != "ERROR"]


def items(node: Node) -> list[Node]:
    return [it for it in node.named_children if it.type != "comment"]


def operator(node: Node) -> str:
    sign = node.child_by_field_name("operator")
    return sign.type if sign else ""


def binding(node: Node) -> int:
    if node.type == "binary_expression":
        return BINDINGS.get(operator(node), 0)
    loose = {"comma_expression": 0, "assignment_expression": 1, "conditional_expression": 2}
    return loose.get(node.type, ATOM)


def is_statement(node: Node) -> bool:
    return node.type.endswith("_statement") or node.type == "for_range_loop"


def is_in_loop(node: Node) -> bool:
    return any(it.type in LOOPS for it in ancestors(node))


def condition_of(node: Node) -> Node | None:
    """What an `if`, a loop or a `?:` tests, without the brackets."""
    test = node.child_by_field_name("condition")
    if test and node.type not in ("for_statement", "conditional_expression"):
        inner = items(test)
        test = inner[0] if len(inner) == 1 else None
    return test if test and test.type != "declaration" and node.type != "switch_statement" else None


class Tree(Page):
    def __init__(self, text: str, is_cpp: bool) -> None:
        super().__init__(text)
        self.is_cpp = is_cpp
        grammar = Language((tree_sitter_cpp if is_cpp else tree_sitter_c).language())
        # With one byte for each character, the parser's offsets are the text's.
        self.root = Parser(grammar).parse(text.encode("ascii", "replace")).root_node
        parsed = descendants(self.root) if self.root.type != "ERROR" else ()
        self.nodes = [it for it in parsed if not it.has_error]
        self.variables = [it for node in self.nodes for it in self._declared_by(node)]
        self._named: dict[str, list[Variable]] = defaultdict(list)
        for variable in self.variables:
            self._named[self.of(variable.name)].append(variable)

    def all(self, *types: str) -> list[Node]:
        return [node for node in self.nodes if node.type in types]

    def of(self, node: Node, tightness: int = 0) -> str:
        """Its text, in brackets if it would otherwise fall apart where `tightness` is needed."""
        text = self.text[node.start_byte : node.end_byte]
        return f"({text})" if tightness and binding(node) < tightness else text

    def put(self, node: Node, text: str, kind: Kind, rarity: float, holds: int = ATOM) -> Edit:
        """`text`, which holds together as tightly as `holds`, in place of the node."""
        parent = parent_of(node)
        if holds < ATOM and parent.type.endswith("_expression"):
            is_enclosed = parent.type in ("parenthesized_expression", "subscript_expression")
            is_first = parent.start_byte == node.start_byte
            if not is_enclosed and holds < binding(parent) + (0 if is_first else 1):
                text = f"({text})"
        return self.edit(kind, rarity, Replacement(node.start_byte, node.end_byte, text))

    def put_part(self, node: Node, inner: Node, kind: Kind, rarity: float) -> Edit:
        return self.put(node, self.of(inner), kind, rarity, binding(inner))

    def swap(self, left: Node, right: Node, rarity: float, tightness: int = 0) -> Edit:
        first = Replacement(left.start_byte, left.end_byte, self.of(right, tightness))
        second = Replacement(right.start_byte, right.end_byte, self.of(left, tightness))
        return self.edit(Kind.ORDER, rarity, first, second)

    def gap_before(self, node: Node) -> str:
        """What sets another statement apart from this one, in the same layout."""
        line = self.line_at(node.start_byte)
        starts_line = not self.text[self.start_of(line) : node.start_byte].strip()
        return self.newline + self.indent_of(line) if starts_line else " "

    def beside(self, node: Node, statement: str, is_after: bool) -> Replacement:
        """Puts a statement next to the node, with braces if they become necessary."""
        if parent_of(node).type not in ("compound_statement", "case_statement"):
            pair = (self.of(node), statement) if is_after else (statement, self.of(node))
            return Replacement(node.start_byte, node.end_byte, f"{{ {' '.join(pair)} }}")
        if is_after:
            return Replacement(node.end_byte, node.end_byte, self.gap_before(node) + statement)
        return Replacement(node.start_byte, node.start_byte, statement + self.gap_before(node))

    def add(self, node: Node, statement: str, kind: Kind, rarity: float, *, after: bool) -> Edit:
        line = self.line_at(node.start_byte)
        return Edit(line, kind, rarity, (self.beside(node, statement, after),))

    def without(self, node: Node) -> Replacement:
        if parent_of(node).type not in ("compound_statement", "case_statement"):
            return Replacement(node.start_byte, node.end_byte, "{}")
        gap = self.gap_before(node)
        is_alone = self.text.startswith(self.newline, node.end_byte)
        has_gap = is_alone and self.text.endswith(gap, 0, node.start_byte)
        return Replacement(node.start_byte - (len(gap) if has_gap else 0), node.end_byte, "")

    def called(self, node: Node) -> str:
        """The name of the function or method, if this is a call."""
        if node.type != "call_expression":
            return ""
        return re.split(r"\.|::|->", self.of(part(node, "function")))[-1]

    def visible(self, node: Node) -> dict[str, Variable]:
        """The variables that can be named there, the innermost last."""
        place = node.start_byte
        return {self.of(it.name): it for it in self.variables if it.reach[0] <= place < it.reach[1]}

    def variable(self, node: Node) -> Variable | None:
        """The one that the node names."""
        named = reversed(self._named.get(self.of(node), []))
        return next((it for it in named if it.reach[0] <= node.start_byte < it.reach[1]), None)

    def type_of(self, variable: Variable) -> str:
        return self.of(part(variable.declaration, "type"))

    def can_move(self, node: Node, to: Node) -> bool:
        """Whether the variables that it names can be named there too."""
        named = (self.variable(it) for it in descendants(node) if it.type == "identifier")
        return all(it.reach[0] <= to.start_byte < it.reach[1] for it in named if it)

    def uses(self, variable: Variable) -> list[Node]:
        name = self.of(variable.name)
        named = (it for it in self.all("identifier") if self.of(it) == name)
        return [it for it in named if self.variable(it) == variable]

    def literals(self) -> list[tuple[int, int]]:
        """The spans between the quotes of strings, other than those that say what to read."""
        return [
            (node.start_byte + 1, node.end_byte - 1)
            for node in self.all("string_literal")
            if any(it.type == "compound_statement" for it in ancestors(node))
            and not self.called(parent_of(parent_of(node))).endswith("scanf")
        ]

    def _declared_by(self, node: Node) -> Iterator[Variable]:
        if node.type not in ("declaration", "parameter_declaration", "for_range_loop"):
            return
        holders = "compound_statement", "function_definition", "lambda_expression", *LOOPS
        around = (it for it in (node, *ancestors(node)) if it.type in holders)
        holder = next(around, None if node.type == "parameter_declaration" else self.root)
        if not holder or not (written := node.child_by_field_name("type")):
            return
        for declarator in node.children_by_field_name("declarator"):
            shape = self.of(declarator.child_by_field_name("declarator") or declarator)
            if declarator.type != "init_declarator":
                shape = self.of(declarator)
            name = next((it for it in descendants(declarator) if it.type == "identifier"), None)
            is_prototype = declarator.type == "function_declarator" and holder == self.root
            if name and not is_prototype:
                sort = _sort_of(self.of(written), shape)
                yield Variable(name, node, sort, (declarator.end_byte, holder.end_byte))


def _sort_of(written: str, shape: str) -> str:
    if depth := shape.count("[") + shape.count("*"):
        return written + "[]" * depth
    if "<" not in written and re.search(REAL, written):
        return "real"
    return "integer" if "<" not in written and re.search(INTEGER, written) else written
