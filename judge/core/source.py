"""A program's text, read once so that later edits cannot change a run."""

import ast
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.core.hashing import cache_key, digest_of


class Driver(NamedTuple):
    """What a problem has done around a Python program, in the program's own process."""

    function: str = ""  # the signature to call; without one, the program runs as a whole
    allow: tuple[str, ...] | None = None  # modules and functions; None allows all
    forbid: tuple[str, ...] = ()
    probe_seconds: float = 0  # if set, the probe watches it, and times its lines after so long


class Header(NamedTuple):
    """A file from elsewhere that a C or C++ program includes."""

    name: str  # where it could lie beside the program; it may start with ../
    content: bytes
    shown: str  # where it does lie: from the program's folder, or in full


class Inclusion(NamedTuple):
    includer: str
    spelling: str  # with its quotes or angle brackets
    included: str


class Source(NamedTuple):
    name: str
    content: bytes
    helpers: tuple[tuple[str, bytes], ...] = ()  # relative path and content
    units: tuple[str, ...] = ()  # the helpers that are compiled together with it
    driver: Driver | None = None
    headers: tuple[Header, ...] = ()
    inclusions: tuple[Inclusion, ...] = ()  # those that a compiler would not find by itself

    @property
    def files(self) -> tuple[tuple[str, bytes], ...]:
        return (self.name, self.content), *self.helpers

    @property
    def other_files(self) -> tuple[tuple[str, bytes], ...]:
        return *self.helpers, *((it.name, it.content) for it in self.headers)

    def included_by(self) -> dict[str, dict[str, str]]:
        """For each includer, the file that each spelling stands for."""
        found: dict[str, dict[str, str]] = {}
        for includer, spelling, included in self.inclusions:
            found.setdefault(includer, {})[spelling] = included
        return found

    def digest(self) -> str:
        files = [(name, digest_of([it])) for name, it in (self.files[0], *self.other_files)]
        return cache_key(files, *self.units, *(self.driver or ()), *self.inclusions)

    def write_into(self, folder: Path) -> None:
        for name, content in self.files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)


def in_one_folder(name: str, content: bytes, others: Sequence[tuple[str, bytes]]) -> Source:
    """The main file lies as deep as it must for the others' names to stay inside."""
    depth = max((other.split("/").count("..") for other, _ in others), default=0)
    start = ["program" for _ in range(depth)]

    def inside(name: str) -> str:
        parts = name.split("/")
        return "/".join([*start[: depth - parts.count("..")], *(it for it in parts if it != "..")])

    return Source(inside(name), content, tuple(sorted((inside(at), it) for at, it in others)))


def file_name_for(problem_id: str, suffix: str = "") -> str:
    """Fit for a file, and unable to end a comment."""
    return "".join(it if it.isalnum() or it in "_-." else "_" for it in problem_id) + suffix


def function_digest(source: Source, function: str) -> str:
    """A Python source's digest without the top-level functions that `function` cannot reach."""
    try:
        statements = ast.parse(source.content).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return source.digest()
    lines = source.content.splitlines()
    unreached: dict[str, bytes] = {}
    reached = [function.encode(), *(content for _, content in source.helpers)]
    for node in statements:
        decorators = getattr(node, "decorator_list", [])
        first = min(part.lineno for part in (node, *decorators))
        text = b"\n".join(lines[first - 1 : node.end_lineno])
        if isinstance(node, ast.FunctionDef) and not decorators:
            unreached[node.name] = unreached.get(node.name, b"") + text
        else:
            reached.append(text)
    for text in reached:  # which grows as it is read
        if re.search(rb"\b(globals|vars|eval|exec|modules|__file__)\b", text):
            return source.digest()
        reached += [unreached.pop(name) for name in list(unreached) if mentions(text, name)]
    return cache_key(reached, *(source.driver or ()))


def mentions(text: bytes, entry: str) -> bool:
    word = entry.removesuffix(".py").encode(errors="surrogateescape")
    return word in text and bool(re.search(rb"(?<!\w)%s(?!\w)" % re.escape(word), text))
