"""Turns a Jupyter notebook into plain Python."""

import ast
import re
import warnings
from pathlib import Path

import nbformat

from judge.core.cells import joined_cells
from judge.core.source import Source
from judge.errors import UsageError
from judge.storage.decoding import decoded
from judge.storage.sources import MAX_SOURCE_BYTES, reading

MAX_NOTEBOOK_BYTES = 64 << 20  # its pictures count
MOST_MAGICS = 200  # in a cell; each costs one more parse of it
PYTHON_CELL_MAGICS = ("capture", "prun", "time")
TIMED = re.compile(r"(\s*)%time\s+(.*)")
MAGIC = re.compile(
    r"""(\s*)(?:
        [%!?] | [\w.,\s]+=\s*[%!] | [\w.]+\?+\s*$
        | (?:cat|cd|conda|load_ext|ls|matplotlib|mkdir|pip|pip3|run)\s+[^\s=(]
    )""",
    re.VERBOSE,
)


def read_notebook(path: Path) -> Source:
    with reading(path), open(path, "rb") as file:
        return notebook_source(path.name, file.read(MAX_NOTEBOOK_BYTES + 1))


def notebook_source(name: str, content: bytes) -> Source:
    """Cells are numbered from 1 as editors count them, with those of text. Raises UsageError."""
    if len(content) > MAX_NOTEBOOK_BYTES:
        raise UsageError(f"{name} is over 64 MiB. Clear its outputs, and save it again.")
    language, cells = _cells_of(name, content)
    if not language.lower().startswith("python"):
        raise UsageError(f"{name} is a notebook in {language}. Only those in Python can be judged.")
    if sum(map(len, cells.values())) > MAX_SOURCE_BYTES:
        raise UsageError(f"{name} holds over 1 MiB of code, the limit. Make it shorter.")
    plain = [(number, _without_magics(code)) for number, code in cells.items() if code.strip()]
    return Source(name, joined_cells(plain or [(1, "")]))


def _cells_of(name: str, content: bytes) -> tuple[str, dict[int, str]]:
    try:
        # Not `nbformat.reads`, which complains of fields that make no difference here.
        notebook = nbformat.convert(nbformat.reader.reads(decoded(content)), 4)  # type: ignore[no-untyped-call]
        language = notebook.metadata.get("kernelspec", {}).get("language") or "python"
        cells = enumerate(notebook.cells, 1)
        return str(language), {n: "".join(it.source) for n, it in cells if it.cell_type == "code"}
    except Exception:  # nbformat raises whatever a damaged file leads it to
        raise UsageError(
            f"{name} is not a notebook that Jupyter could open. Save it from Jupyter again, "
            "or if it is plain Python, end its name in .py."
        ) from None


def _without_magics(code: str) -> str:
    """Every line keeps its number. Only a line that Python refuses is taken for a magic."""
    lines = re.split(r"\r\n|\r|\n", code)
    first = next(place for place, line in enumerate(lines) if line.strip())
    if cell_magic := re.match(r"\s*%%(\w*)", lines[first]):
        last = first if cell_magic[1] in PYTHON_CELL_MAGICS else len(lines)
        lines = [f"# {line}" if place <= last else line for place, line in enumerate(lines)]
    elif indent := re.match(r"[ \t]+", lines[first]):  # Jupyter allows a cell to be indented
        lines = [line.removeprefix(indent[0]) for line in lines]
    # In one source, such an import could come only in the first cell.
    lines = [re.sub(r"^from __future__ import ", r"# \g<0>", line) for line in lines]
    for _ in range(MOST_MAGICS):
        place = _refused_line(lines)
        if place is None or not (magic := MAGIC.match(lines[place])):
            break
        if timed := TIMED.match(lines[place]):
            lines[place] = timed[1] + timed[2]
            continue
        lines[place] = f"{magic[1]}pass  # {lines[place].strip()}"
        while lines[place].endswith("\\") and (place := place + 1) < len(lines):
            lines[place] = f"# {lines[place]}"
    return "\n".join(lines)


def _refused_line(lines: list[str]) -> int | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse("\n".join(lines))
    except SyntaxError as error:
        return min(error.lineno or 1, len(lines)) - 1
    except (ValueError, RecursionError, MemoryError):
        pass  # which its build will report
    return None
