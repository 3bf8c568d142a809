"""Adds to a program the files that it includes or imports. One with none pays for a glance."""

import os
import re
import sys
from pathlib import Path

from judge.core.source import Source
from judge.languages.language import Language
from judge.languages.table import CPP, PYPY, PYTHON, C
from judge.storage.sources import as_utf8, read_source

INCLUDE_PATHS = {CPP.id: ("CPATH", "CPLUS_INCLUDE_PATH"), C.id: ("CPATH", "C_INCLUDE_PATH")}
SYSTEM_INCLUDES = ("/usr/include", "/usr/local/include", "/usr/lib")  # the compiler has these
# A quoted name, or one in a folder that is not the compiler's.
MAY_BE_LOCAL = rb'include\b[^\n"<]{0,80}(?:"|<(?!bits/|ext/|sys/)[^>\n/]*/)'


def with_library(source: Source, folder: Path, language: Language) -> Source:
    """`folder` is where the source's names start."""
    if language.id in INCLUDE_PATHS:
        return _with_headers(source, folder, language)
    if language.id in (PYTHON.id, PYPY.id) and not source.helpers:
        modules = imported_modules(source, folder).items()
        return source._replace(
            helpers=tuple((name, read_source(it).content) for name, it in modules)
        )
    return source


def imported_modules(source: Source, folder: Path) -> dict[str, Path]:
    """Those beside it or on PYTHONPATH. None replaces a standard or an installed module."""
    folders = [folder, *_folders_in("PYTHONPATH")]
    lines = re.findall(r"(?:import|\bfrom\b)(?:\\\r?\n|.)*", as_utf8(source.content).decode())
    names = set(re.findall(r"\w+", " ".join(lines))) - sys.stdlib_module_names
    places = (f"{it}/{name}{end}" for it in folders for name in names for end in ("", ".py"))
    if not any(map(os.path.exists, places)):
        return {}
    from importlib.machinery import PathFinder

    from judge.languages.library.secrets import why_secret
    from judge.languages.python import package_folders
    from judge.storage.imports import imported_files

    def may_use(folder: Path, name: str) -> bool:
        if name in sys.stdlib_module_names:
            return False
        installed = PathFinder.find_spec(name, package_folders())
        return not (installed and installed.origin)

    return {
        name: file
        for name, file in imported_files(source.content, folders, may_use).items()
        if name != source.name and not why_secret(file.resolve(), folder)
    }


def _with_headers(source: Source, folder: Path, language: Language) -> Source:
    search = [
        path
        for variable in INCLUDE_PATHS[language.id]
        for path in _folders_in(variable)
        if not any(map(path.is_relative_to, SYSTEM_INCLUDES))
    ]
    if not (search or source.helpers or re.search(MAY_BE_LOCAL, as_utf8(source.content))):
        return source
    from judge.languages.library.includes import with_headers
    from judge.languages.library.secrets import why_no_header, why_secret

    return with_headers(
        source, folder, search, lambda file: why_secret(file, folder) or why_no_header(file)
    )


def _folders_in(variable: str) -> list[Path]:
    """An empty entry is the working folder, as after `export CPATH=$CPATH:lib`."""
    value = os.environ.get(variable)
    entries = value.split(os.pathsep) if value else []
    return [
        Path(os.path.expanduser(it)).absolute()
        for it in entries
        if os.path.isdir(os.path.expanduser(it) or ".")
    ]
