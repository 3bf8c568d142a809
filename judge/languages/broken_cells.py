"""In a function problem, a cell that is not Python costs only what it was to define."""

import ast
import re
import warnings

from judge.core.cells import split_cells
from judge.entries.driver.statements import needed_names

DEFINED = rb"(?m)^(?:\s*(?:def|class)\s+(\w+)|(\w+)\s*=)"


def without_broken_cells(content: bytes, function: str) -> bytes:
    """Those that the function cannot do without stay, and give the compile error."""
    cells = split_cells(content)
    with warnings.catch_warnings(action="ignore"):
        if not (broken := {cell for cell in cells if not _compiles(cell)}):
            return content
        sound = b"".join(cell for cell in cells if cell not in broken)
        lacking = {name.encode() for name in needed_names(function, ast.parse(sound))}
    needless = {it for it in broken if not lacking & set(map(b"".join, re.findall(DEFINED, it)))}
    return b"".join(re.sub(rb"\n(?=.)", b"\n# ", it) if it in needless else it for it in cells)


def _compiles(cell: bytes) -> bool:
    try:
        compile(cell, "", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
