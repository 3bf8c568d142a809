"""A C or C++ program as one file, with each of its headers in place of the include."""

import re

from judge.core.hashing import digest_of
from judge.core.source import Source
from judge.errors import UsageError
from judge.languages.directives import Directive, directives, has_guard, is_pragma_once
from judge.languages.library.includes import REFUSAL, SYSTEM_FOLDERS
from judge.storage.sources import as_utf8

MAX_BYTES = 16 << 20
MAX_DEPTH = 200  # as in GCC


def bundled_c(source: Source) -> tuple[bytes, list[str]]:
    """Also the includes that it cannot do without, and that were not found."""
    bundler = _Bundler(source)
    return bundler.expanded(source.name), bundler.missing


class _Bundler:
    def __init__(self, source: Source) -> None:
        files = source.files[0], *source.other_files
        self._contents = dict(files)
        self._targets = source.included_by()
        self._open: list[str] = []
        # For the whole file and each open branch of a conditional, the guarded headers it holds.
        self._branches: list[set[str]] = [set()]
        self._room = MAX_BYTES
        self.missing: list[str] = []

    def expanded(self, name: str) -> bytes:
        code = as_utf8(self._contents[name]).replace(b"\r\n", b"\n")
        self._room -= len(code) + 1
        if self._room < 0 or len(self._open) > MAX_DEPTH:
            raise UsageError(
                f"{name} is included over and over. Start each header with `#pragma once`."
            )
        found, is_guarded = list(directives(code)), has_guard(code)
        is_once = bool(self._open) and any(map(is_pragma_once, found))
        if is_guarded or is_once:
            self._branches[-1].add(name)
        conditionals = [it for it in found if re.match(r"if|el|endif", it.word)]
        guard = (conditionals[0], conditionals[-1]) if is_guarded else ()
        self._open.append(name)
        pieces, done = [], 0
        for directive in found:
            if directive not in guard:
                self._follow_branch(directive)
            for start, end, text in self._replacements(name, code, directive):
                pieces += [code[done:start], text]
                done = end
        self._open.pop()
        whole = b"".join([*pieces, code[done:]]).rstrip() + b"\n"
        if is_once and not is_guarded:  # another branch may need its own copy
            macro = f"BUNDLED_{digest_of([name.encode()])[:12].upper()}".encode()
            return b"#ifndef %s\n#define %s\n%s#endif\n" % (macro, macro, whole)
        return whole

    def _follow_branch(self, directive: Directive) -> None:
        if directive.word.startswith(("el", "endif")) and len(self._branches) > 1:
            self._branches.pop()
        if directive.word.startswith(("if", "el")):
            self._branches.append(set())

    def _replacements(
        self, name: str, code: bytes, directive: Directive
    ) -> list[tuple[int, int, bytes]]:
        if is_pragma_once(directive):
            return [(directive.start, code.index(b"once", directive.start) + len(b"once"), b"")]
        replacements = []
        for mention in directive.mentions:
            target = self._targets.get(name, {}).get(mention.spelling)
            if target and directive.word == "include":
                replacements.append((*mention.statement, self._included(target)))
            elif target:
                replacements.append((*mention.statement, b"1"))
            elif directive.word == "include" and len(self._branches) == 1:
                self._note_if_missing(mention.spelling)
        return replacements

    def _included(self, name: str) -> bytes:
        if any(name in branch for branch in self._branches):
            return b""
        if self._contents[name].startswith(REFUSAL.encode()) and len(self._branches) == 1:
            why = self._contents[name].decode().removeprefix(REFUSAL).strip()
            raise UsageError(f"Cannot bundle {name}: {why}")
        return self.expanded(name)

    def _note_if_missing(self, spelling: str) -> None:
        looks_local = spelling.startswith(('"', "<atcoder/"))
        if looks_local and not spelling[1:].startswith(SYSTEM_FOLDERS):
            self.missing.append(spelling)
