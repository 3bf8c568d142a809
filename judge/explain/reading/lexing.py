"""Tells code from comments and strings, well enough to find slips by pattern."""

import re
from collections.abc import Iterator
from typing import NamedTuple

PYTHON_PARTS = (
    r"(?P<comment>#.*)"
    r"""|(?P<quote>'''|\"\"\"|'|")(?P<inside>(?>(?:\\[\s\S]|(?!(?P=quote))[^\\])*))(?P=quote)?"""
)
BRACED_PARTS = (
    r"(?P<comment>//.*|/\*[\s\S]*?(?:\*/|\Z))"
    r"""|(?P<quote>"|'(?=(?:\\\w*.?|[^\\'])'))(?P<inside>(?>(?:\\.|(?!(?P=quote))[^\\\n])*))(?P=quote)?"""
)
PRINTING = (
    r"\b(?:printf|puts|putchar|print|println|Print(?:f|ln)?|stdout\.write|console\.log)!?\s*\("
    r"|\bcout\s*<<"
)
OPENING, CLOSING = "([{", ")]}"


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end


class Code(NamedTuple):
    bare: str  # the source, with blanks for its comments and the insides of its strings
    strings: tuple[Span, ...]  # their insides

    @classmethod
    def of(cls, text: str, language: str) -> "Code":
        pieces: list[str] = []
        strings, done = [], 0
        for found in re.finditer(PYTHON_PARTS if language == "python" else BRACED_PARTS, text):
            span = Span(*found.span("comment" if found["comment"] else "inside"))
            if found["quote"]:
                strings.append(span)
            pieces += text[done : span.start], re.sub(r".", " ", span.of(text))
            done = span.end
        return cls("".join((*pieces, text[done:])), tuple(strings))

    def end_of(self, start: int, stops: str = "") -> int:
        """Where the brackets around `start` close, or one of `stops` stands between them."""
        depth = 0
        for place in range(start, len(self.bare)):
            character = self.bare[place]
            if depth == 0 and character in CLOSING + stops:
                return place
            depth += (character in OPENING) - (character in CLOSING)
        return len(self.bare)

    def items(self, span: Span) -> Iterator[Span]:
        """The parts of a list with commas."""
        start = span.start
        while start < span.end:
            end = min(self.end_of(start, ","), span.end)
            yield Span(start, end)
            start = end + 1

    def calls(self, pattern: str) -> Iterator[Span]:
        """Each call whose start matches, up to its closing bracket or its stream's semicolon."""
        for found in re.finditer(pattern, self.bare):
            has_brackets = found[0].endswith("(")
            end = self.end_of(found.end()) + 1 if has_brackets else self.end_of(found.end(), ";")
            yield Span(found.start(), end)

    def prints(self) -> list[Span]:
        return [it for it in self.calls(PRINTING) if "stderr" not in it.of(self.bare)]

    def arguments(self, call: Span) -> list[Span]:
        return list(self.items(Span(self.bare.index("(", call.start) + 1, call.end - 1)))

    def strings_in(self, span: Span) -> list[Span]:
        return [string for string in self.strings if span.holds(string)]
