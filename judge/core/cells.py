"""A notebook as one Python source, in which a comment line starts each cell.

The driver takes this module along, so it keeps to Python 3.9.
"""

import re
from collections.abc import Iterable

CELL_MARK = "# %% cell "
NOTEBOOK_SUFFIX = ".ipynb"


def is_notebook_name(name: str) -> bool:
    return name.lower().endswith(NOTEBOOK_SUFFIX)


def has_cells(content: bytes) -> bool:
    return content.startswith(CELL_MARK.encode())


def joined_cells(cells: Iterable[tuple[int, str]]) -> bytes:
    text = "".join(f"{CELL_MARK}{number}\n{code.rstrip()}\n\n" for number, code in cells)
    return text.encode(errors="backslashreplace")


def split_cells(content: bytes) -> list[bytes]:
    """Each with its mark."""
    return re.split(rf"(?m)^(?={CELL_MARK}\d+\r?$)".encode(), content)


def place_of(content: bytes, line: int) -> str:
    """'line 12', or in a notebook 'cell 3, line 2'."""
    before = content.split(b"\n")[:line] if has_cells(content) else []
    for distance, text in enumerate(reversed(before)):
        if mark := re.fullmatch(rf"{CELL_MARK}(\d+)\r?".encode(), text):
            return f"cell {mark[1].decode()}, line {max(1, distance)}"
    return f"line {line}"


def with_cell_places(messages: str, name: str, content: bytes) -> str:
    """Python's messages about the notebook `name`, with each line counted within its cell."""
    if not has_cells(content):
        return messages
    frame = rf'File "{re.escape(name)}[^"\n]*", '
    mention = rf"(?m)({frame}|^(?:Syntax|Indentation)Error: .* )line (\d{{1,9}})"
    return re.sub(mention, lambda it: it[1] + place_of(content, int(it[2])), messages)
