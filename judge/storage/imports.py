"""Follows a Python file's imports through folders, without running anything."""

import ast
import os
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from judge.storage.sources import MAX_SOURCE_BYTES, as_utf8, reading

Module = tuple[str, ...]  # the parts of a dotted name


def imported_files(
    code: bytes,
    folders: Sequence[Path],
    may_use: Callable[[Path, str], bool] = lambda folder, name: True,
) -> dict[str, Path]:
    """The files that `code` imports, directly or not, by their paths from the folder they are in.

    The first folder that has a module gives it, if `may_use` its top-level name from that folder.
    """
    found: dict[str, Path] = {}
    sought: set[Module] = set()
    pending = list(_imports(code, ()))
    while pending:
        if (module := pending.pop()) in sought or module[0] in sys.builtin_module_names:
            continue
        sought.add(module)
        for folder in folders:
            if (file := _file_of(module, folder)) and may_use(folder, module[0]):
                name = file.relative_to(folder)
                found[name.as_posix()] = file
                with reading(file):
                    pending += _imports(file.read_bytes(), name.parent.parts)
                break
    return dict(sorted(found.items()))


def _file_of(module: Module, folder: Path) -> Path | None:
    *packages, name = module
    for parts in (*module, "__init__.py"), (*packages, f"{name}.py"):
        file = folder.joinpath(*parts)
        # Python minds letter case even where the file system does not.
        if os.path.isfile(file) and parts[0] in os.listdir(folder):
            return file
    return None


def _imports(code: bytes, package: Module) -> Iterator[Module]:
    """All that may be a module: `from a.b import c` gives a, a.b and a.b.c."""
    if len(code) > MAX_SOURCE_BYTES or b"import" not in (code := as_utf8(code)):
        return  # a table of data, which would be slow to parse
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return  # running it will say so
    # Every run of a problem comes here, and expressions are most of a tree.
    imports_by_call = b"import_module" in code or b"__import__" in code
    for node in ast.walk(tree) if imports_by_call else _statements(tree):
        for module in _named_by(node, package):
            if all(map(str.isidentifier, module)):
                yield from (module[:length] for length in range(1, len(module) + 1))


def _statements(tree: ast.AST) -> list[ast.AST]:
    found = [tree]
    for node in found:  # which grows as it is read
        for field in "body", "orelse", "finalbody", "handlers", "cases":
            found += getattr(node, field, ())
    return found


def _named_by(node: ast.AST, package: Module) -> list[Module]:
    match node:
        case ast.Import(names):
            return [tuple(it.name.split(".")) for it in names]
        case ast.ImportFrom(module, names, level):
            start = package[: len(package) - level + 1] if level else ()
            origin = (*start, *module.split(".")) if module else start
            return [origin, *((*origin, it.name) for it in names)]
        case ast.Call(
            ast.Name("__import__" | "import_module") | ast.Attribute(attr="import_module"),
            [ast.Constant(str(name)), *_],
        ):
            return [tuple(name.split("."))]
    return []
