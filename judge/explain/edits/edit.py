"""What an edit is, and how it is applied."""

import bisect
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

LINE_END = re.compile(r"\r\n|\r|\n")
MOST_TWINS = 4


class Kind(StrEnum):
    """Each value completes "It passes once you ...", and leaves the edit itself to be found."""

    COMPARISON = "change a comparison"
    CONDITION = "change a condition"
    OPERATOR = "change an operator"
    CONSTANT = "change a constant"
    OFF_BY_ONE = "correct a value that is off by one"
    VARIABLE = "use another variable"
    CALL = "change a call"
    ORDER = "put two things in the other order"
    GROUPING = "change how an expression is grouped"
    CONVERSION = "convert a value"
    EXPRESSION = "change an expression"
    TYPE = "change a type"
    SIZE = "change an array's size"
    SHARING = "work on a copy"
    TEXT = "change the text that is printed"
    FORMAT = "change how a value is read or printed"
    STATEMENT = "use another kind of statement"
    NESTING = "move a statement into or out of a block"
    REMOVAL = "remove a statement"
    ADDITION = "add a statement"
    RETURN = "add a missing return"
    EMPTY_CASE = "handle the empty case"
    SPECIAL_CASE = "handle a special case"
    INITIAL_VALUE = "give a variable its first value"
    IMPORT = "add an import"


VAGUE = Kind.EXPRESSION, Kind.CONDITION


class Replacement(NamedTuple):
    """The characters from `start` up to `end` become `text`."""

    start: int
    end: int
    text: str


class Edit(NamedTuple):
    line: int  # of its first place; for new lines, that of a neighbour which runs when they do
    kind: Kind
    rarity: float  # of such a mistake: about 1 for the commonest, and 6 for the far-fetched
    replacements: tuple[Replacement, ...]  # in order, and apart


class Clues(NamedTuple):
    """What may suggest edits, besides the program itself."""

    reference: str = ""  # a right program in the same language
    misprints: tuple[tuple[str, str], ...] = ()  # wrong outputs, each with the expected one


NO_CLUES = Clues()


def applied(text: str, replacements: Iterable[Replacement]) -> str:
    pieces: list[str] = []
    done = 0
    for start, end, new in replacements:
        pieces += text[done:start], new
        done = end
    return "".join(pieces) + text[done:]


class Page:
    """A program's text, addressed by lines from 1."""

    def __init__(self, text: str) -> None:
        self.text = text
        ends = list(LINE_END.finditer(text))
        self.newline = ends[0][0] if ends else "\n"
        self._starts = [0, *(end.end() for end in ends)]
        self._ends = [*(end.start() for end in ends), len(text)]

    def line_at(self, offset: int) -> int:
        return bisect.bisect_right(self._starts, offset)

    def start_of(self, line: int) -> int:
        """The text's end, for a line past it."""
        return self._starts[line - 1] if line <= len(self._starts) else len(self.text)

    def end_of(self, line: int) -> int:
        return self._ends[line - 1]

    def line(self, line: int) -> str:
        return self.text[self.start_of(line) : self.end_of(line)]

    def indent_of(self, line: int) -> str:
        text = self.line(line)
        return text[: len(text) - len(text.lstrip(" \t"))]

    def edit(self, kind: Kind, rarity: float, *replacements: Replacement) -> Edit:
        return Edit(self.line_at(replacements[0].start), kind, rarity, tuple(sorted(replacements)))


def distinct(text: str, edits: Iterable[Edit]) -> list[Edit]:
    """Commonest first, without those that change nothing or the same as another."""
    kept: dict[int, Edit] = {}  # by a hash of the edited text
    for edit in sorted(edits, key=lambda edit: edit.rarity):
        edited = hash(applied(text, edit.replacements))
        same = kept.setdefault(edited, edit)
        if same.kind in VAGUE and edit.kind not in VAGUE:
            kept[edited] = edit._replace(rarity=same.rarity)
    return [edit for edited, edit in kept.items() if edited != hash(text)]


def twins(text: str, edits: Iterable[Edit]) -> Iterator[Edit]:
    """A mistake is often copied. These make one edit at all the places that it fits."""
    groups: dict[tuple[Kind, str, str], dict[int, Edit]] = defaultdict(dict)
    for edit in edits:
        start, end, new = edit.replacements[0]
        if len(edit.replacements) == 1 and start < end:
            groups[edit.kind, text[start:end], new].setdefault(start, edit)
    for group in groups.values():
        if 1 < len(group) <= MOST_TWINS:
            yield joined(list(group.values()), max(edit.rarity for edit in group.values()) + 0.7)


def joined(edits: list[Edit], rarity: float) -> Edit:
    """Edits at separate places, as one."""
    first = min(edits, key=lambda edit: edit.replacements)
    replacements = sorted(it for edit in edits for it in edit.replacements)
    return Edit(first.line, first.kind, rarity, tuple(replacements))
