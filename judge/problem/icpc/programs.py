"""A package's validators, and the files that it adds to every submission."""

import ast
import re
import warnings
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from judge.core.findings import BrokenProblem, Finding
from judge.core.problem import Convention, JuryCode
from judge.core.source import Source
from judge.languages.projects import assembled, main_language
from judge.problem.icpc.files import entries, first_present, program_files, text_of_file

PRINT_STATEMENT = rb"(?m)^[ \t]*print +[\w\"']"
WITH_A_LIBRARY = (
    ("python3numpy", "python3"),
    ("cppgmp", "cpp"),
    ("cgmp", "c"),
    ("javaalgs4", "java"),
)
PYTHON_2_NAMES = rb"(?m)^[^#\n]*?\b(raw_input|xrange)\("


def language_ids(code: str) -> tuple[str, ...]:
    """Ours, for the name that a package uses."""
    plain = dict(WITH_A_LIBRARY).get(code, code)
    return ("python", "pypy") if plain == "python3" else (plain,)


def is_python_2(source: Source) -> bool:
    """Not every such file says so in its first line."""
    first_line = source.content.partition(b"\n")[0] * source.content.startswith(b"#!")
    if not source.name.endswith(".py") or b"python3" in first_line:
        return False
    if b"python2" in first_line:
        return True
    for name in set(re.findall(PYTHON_2_NAMES, source.content)):
        if not re.search(rb"\b%b *=|def %b\b|as %b\b" % (name, name, name), source.content):
            return True  # one that is written for both defines the name itself
    if not re.search(PRINT_STATEMENT, source.content):
        return False
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source.content)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True
    return False


def validator_at(root: Path, path: Path, constants: Mapping[str, str]) -> JuryCode:
    """Raises BrokenProblem if it is in no language that the judge knows."""
    files = program_files(root, path, constants)
    if path.is_dir() and (script := min(files.keys() & {"build", "run"}, default=None)):
        others = tuple(sorted(pair for pair in files.items() if pair[0] != script))
        return JuryCode(path, Source(script, files[script], others), Convention.ICPC)
    language = main_language(files)
    if not language or is_python_2(source := assembled(files, language)):
        kind = "Python 2, which" if language else "a language that"
        raise BrokenProblem(Finding(path, None, f"is written in {kind} the judge does not run."))
    return JuryCode(path, source, Convention.ICPC)


def output_validator_paths(root: Path) -> list[Path]:
    if (single := first_present(root, "output_validator")) and (inside := entries(single)):
        return inside if len(inside) == 1 and inside[0].is_dir() else [single]
    return entries(root / "output_validators")


def input_validator_paths(root: Path) -> list[Path]:
    return [*entries(root / "input_validators"), *entries(root / "input_format_validators")]


def starters_in(root: Path, allowed: Collection[str]) -> dict[str, str]:
    starters = {}
    for language, folder in _by_language(root / "attachments/templates", allowed):
        files = [path for path in entries(folder) if path.is_file()]
        starters[language] = text_of_file(root, files[0]) if len(files) == 1 else ""
    return starters


def included_in(
    root: Path, allowed: Collection[str], constants: Mapping[str, str]
) -> dict[str, dict[str, bytes]]:
    folders = _by_language(root / "include", allowed)
    return {language: program_files(root, folder, constants) for language, folder in folders}


def _by_language(parent: Path, allowed: Collection[str]) -> Iterator[tuple[str, Path]]:
    """Where two folders are for one language of ours, the later is the one to use."""
    folders = filter(Path.is_dir, entries(parent))
    for folder in sorted(
        folders, key=lambda it: (it.name in allowed, it.name not in dict(WITH_A_LIBRARY))
    ):
        for language in ("",) if folder.name == "default" else language_ids(folder.name):
            yield language, folder
