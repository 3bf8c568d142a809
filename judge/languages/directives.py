"""The preprocessor's lines in C and C++, told from look-alikes in comments and strings."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

COMMENT = rb"//(?:\\\r?\n|[^\n])*+|/\*[\s\S]*?(?:\*/|\Z)"
LITERAL = (
    rb'\b(?:u8|[uUL])?R"(?P<fence>[^\s()\\]{0,16})\([\s\S]*?(?:\)(?P=fence)"|\Z)'
    rb"|\b\d[\w']*+"  # the quotes in 1'000'000 open nothing
    rb"""|"(?:\\[\s\S]|[^"\\\n])*+"?|'(?:\\[\s\S]|[^'\\\n])*+'?"""
)
NAME = rb'"[^"\n]+"|<[^>\n]+>'
INCLUDE = rb"#[ \t]*include[ \t]*(?:%s)" % NAME
DIRECTIVE = rb"(?m)^[ \t]*(?P<whole>#[ \t]*(?P<word>\w+)(?P<rest>(?:\\\r?\n|[^\r\n])*+))"


class Mention(NamedTuple):
    """A file's name in `#include`, or in `__has_include`."""

    spelling: str  # with its quotes or angle brackets
    start: int
    end: int
    statement: tuple[int, int]  # the directive up to there, or the whole query


class Directive(NamedTuple):
    word: str
    rest: bytes
    start: int
    end: int
    mentions: tuple[Mention, ...]


def without_comments(code: bytes) -> bytes:
    """Comments and literals of several lines become spaces, so every offset stays."""

    def blanked(found: re.Match[bytes]) -> bytes:
        is_kept = not found["comment"] and b"\n" not in found[0]
        return found[0] if is_kept else re.sub(rb"[^\r\n]", b" ", found[0])

    return re.sub(rb"%s|(?P<comment>%s)|%s" % (INCLUDE, COMMENT, LITERAL), blanked, code)


def directives(code: bytes) -> Iterator[Directive]:
    bare = without_comments(code)
    for found in re.finditer(DIRECTIVE, bare):
        word, (start, end) = found["word"].decode(), found.span("whole")
        if word == "include":
            pattern = re.compile(rb"#\s*include\s*(%s)" % NAME)
        else:
            pattern = re.compile(rb"\b__has_include\s*\(\s*(%s)\s*\)" % NAME)
        mentions = tuple(
            Mention(it[1].decode(errors="replace"), *it.span(1), it.span())
            for it in pattern.finditer(bare, start, end)
        )
        yield Directive(word, found["rest"].strip(), start, end, mentions)


def mentions_in(code: bytes) -> list[Mention]:
    return [mention for directive in directives(code) for mention in directive.mentions]


def respelled(code: bytes, new_name: Callable[[str], str | None]) -> bytes:
    """With other files in place of those for which `new_name` gives one."""
    pieces, done = [], 0
    for mention in mentions_in(code):
        if name := new_name(mention.spelling):
            pieces += [code[done : mention.start], f'"{name}"'.encode()]
            done = mention.end
    return b"".join([*pieces, code[done:]])


def has_guard(code: bytes) -> bool:
    """Whether all of it lies within `#ifndef NAME`, `#define NAME` and one `#endif`."""
    found = [it for it in directives(code) if not is_pragma_once(it)]
    if len(found) < 3 or found[1].word != "define":
        return False
    tested = re.fullmatch(rb"(?:ifndef |if ! ?defined\W*)(\w+)\W*", _words(found[0]))
    if not tested or found[1].rest.split()[:1] != [tested[1]]:
        return False
    depth = 0
    for directive in found[:-1]:
        depth += directive.word.startswith("if") - (directive.word == "endif")
        if depth == 0 or (depth == 1 and directive.word.startswith("el")):
            return False
    bare = without_comments(code)
    outside = bare[: found[0].start] + bare[found[-1].end :]
    return not re.sub(rb"#\s*pragma\s+once", b"", outside).strip()


def is_pragma_once(directive: Directive) -> bool:
    return directive.word == "pragma" and directive.rest == b"once"


def opening_include(code: bytes) -> str | None:
    """What it includes before anything else that matters."""
    found = [it for it in directives(code) if not is_pragma_once(it)]
    first = next(iter(found[2:] if has_guard(code) else found), None)
    if not first or first.word != "include" or not first.mentions:
        return None
    before = re.sub(DIRECTIVE, b"", without_comments(code)[: first.start])
    return None if before.strip() else first.mentions[0].spelling


def _words(directive: Directive) -> bytes:
    return b" ".join([directive.word.encode(), *directive.rest.split()])
