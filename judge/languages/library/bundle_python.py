"""A Python program as one file. Its modules stay modules, and load when they are imported."""

import ast
import re
from pathlib import PurePosixPath

from judge.core.source import Source
from judge.errors import UsageError
from judge.text.templating import text_templates


def bundled_python(source: Source) -> bytes:
    """The source is in UTF-8."""
    modules: dict[str, tuple[bool, str]] = {}  # whether each is a package, and its text
    for name, content in source.helpers:
        parts = PurePosixPath(name).with_suffix("").parts
        for length in range(1, len(parts)):  # a folder needs no __init__.py
            modules.setdefault(".".join(parts[:length]), (True, '""'))
        is_package = parts[-1] == "__init__"
        modules[".".join(parts[:-1] if is_package else parts)] = is_package, _literal(content)
    importer = text_templates("bundle").get_template("importer.py.j2").render(modules=modules)
    lines = source.content.splitlines(keepends=True)
    start = _lines_that_must_be_first(source)
    return b"".join([*lines[:start], importer.encode(), *lines[start:]])


def _literal(content: bytes) -> str:
    """Readable, as contests that check for copied code want it."""
    text = content.decode().replace("\r\n", "\n").replace("\\", "\\\\")
    return "'''" + re.sub(r"'(?=''|'?\Z)", r"\\'", text) + "'''"


def _lines_that_must_be_first(source: Source) -> int:
    """Those of a #! line, a docstring and imports from __future__."""
    try:
        tree = ast.parse(source.content)
    except (SyntaxError, ValueError) as error:
        raise UsageError(f"{source.name} has an error: {error}. Mend it first.") from None
    first = [it for it in tree.body if isinstance(it, ast.ImportFrom) and it.module == "__future__"]
    docstring = tree.body[:1] if ast.get_docstring(tree) is not None else []
    ends = [it.end_lineno or 0 for it in (*docstring, *first)]
    return max(ends, default=1 if source.content.startswith(b"#!") else 0)
