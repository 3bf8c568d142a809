"""A program's text, read once so that later edits cannot change a run."""

import ast
import re
from pathlib import Path
from typing import NamedTuple

from judge.core.hashing import cache_key, digest_of


class Driver(NamedTuple):
    """What a problem has done around a Python program, in the program's own process."""

    function: str = ""  # the signature to call; without one, the program runs as a whole
    allow: tuple[str, ...] | None = None  # modules and functions; None allows all
    forbid: tuple[str, ...] = ()
    probe_seconds: float = 0  # if set, the probe watches it, and times its lines after so long


class Source(NamedTuple):
    name: str
    content: bytes
    helpers: tuple[tuple[str, bytes], ...] = ()  # relative path and content
    units: tuple[str, ...] = ()  # the helpers that are compiled together with it
    driver: Driver | None = None

    @property
    def files(self) -> tuple[tuple[str, bytes], ...]:
        return (self.name, self.content), *self.helpers

    def digest(self) -> str:
        files = [(name, digest_of([it])) for name, it in self.files]
        return cache_key(files, *self.units, *(self.driver or ()))

    def write_into(self, folder: Path) -> None:
        for name, content in self.files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)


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
