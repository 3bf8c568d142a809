"""Programs of several files: which language they are in, and where they start."""

import os
from collections.abc import Mapping
from pathlib import Path

from judge.core.cells import is_notebook_name
from judge.core.source import Source
from judge.errors import UsageError
from judge.languages.choose import language_named, language_of, languages_by_suffix
from judge.languages.language import Language, Product
from judge.languages.library.following import imported_modules, with_library
from judge.languages.table import CPP
from judge.storage.sources import read_folder, read_source

ENTRY_NAMES = ("__main__", "main")


def read_program(path: Path, language_id: str | None = None) -> Source:
    """One file, a notebook or a folder, with whatever of the user's own it includes or imports."""
    source = _read_alone(path)
    language = language_named(language_id) if language_id else language_of(source.name)
    return with_library(source, path if path.is_dir() else path.parent, language)


def library_paths(path: Path, language_id: str | None = None) -> list[Path]:
    """Where the files lie that `read_program` would add now."""
    try:
        source = read_program(path, language_id)
        if path.is_dir():
            return [path / it.shown for it in source.headers]
        modules = imported_modules(source, path.parent).values() if source.helpers else ()
    except UsageError:  # running it will say why
        return []
    return [*modules, *(path.parent / it.shown for it in source.headers)]


def _read_alone(path: Path) -> Source:
    if is_notebook_name(path.name):
        from judge.storage.notebooks import read_notebook  # nbformat takes long to import

        return read_notebook(path)
    if not path.is_dir():
        return read_source(path)
    files = read_folder(path)
    if not (language := main_language(files)):
        raise UsageError(f"{path} is a folder with no source in it. Name the source file itself.")
    source = assembled(files, language)
    if source.units and language.product is Product.SOURCE and not entry_among([source.name]):
        raise UsageError(
            f"{path} holds several sources, but none called main. Name the file itself."
        )
    return source


def main_language(files: Mapping[str, bytes]) -> Language | None:
    """That of the most files. C++ wins a tie."""
    by_suffix = languages_by_suffix()
    found = [by_suffix[it] for name in sorted(files) if (it := _suffix(name)) in by_suffix]
    return max(found, key=lambda it: (found.count(it), it.id == CPP.id), default=None)


def assembled(files: Mapping[str, bytes], language: Language, entry: str = "") -> Source:
    """It starts at `entry`, else at a file called main, else at the first of its language."""
    suffixes = language.suffixes or (_suffix(entry),)
    sources = sorted(name for name in files if name == entry or _suffix(name) in suffixes)
    main = entry if entry in files else entry_among(sources) or sources[0]
    helpers = tuple(sorted((name, content) for name, content in files.items() if name != main))
    return Source(main, files[main], helpers, tuple(name for name in sources if name != main))


def entry_among(names: list[str]) -> str | None:
    by_stem = {Path(name).stem.lower(): name for name in sorted(names, key=len, reverse=True)}
    return next((by_stem[stem] for stem in ENTRY_NAMES if stem in by_stem), None)


def _suffix(name: str) -> str:
    return os.path.splitext(name)[1]
