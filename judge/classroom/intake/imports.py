"""Finds the files that a program uses, going by its text."""

import os
import re
import sys
from collections.abc import Mapping

from judge.classroom.intake.sent_files import SentFile
from judge.languages.java import COMMENT, LITERAL

PYTHON_IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from +([\w.]+) +import +(\([^)]*|[^#;\n]*)|import +([^#;\n]*))", re.M
)
QUOTED_NAME = re.compile(r"""["']([\w./ -]{1,200})["']""")
RUST_MODULE = re.compile(r"\bmod +(\w+) *;")
MAIN_FUNCTION = re.compile(r"\bmain\s*\(")
TEST_FRAMEWORK = re.compile(r'unittest|pytest|def test|junit|gtest|"testing"|node:test')
C_HEADERS, C_SOURCES = (".h", ".hpp", ".hh"), (".c", ".cpp", ".cc", ".cxx")

Files = Mapping[str, SentFile]  # by the relative path under which a program finds each


def files_used_by(name: str, files: Files) -> dict[str, SentFile]:
    """The file of that name, and all that it uses directly or through others."""
    used = {name: files[name]}
    unsearched = [name]
    while unsearched:
        name = unsearched.pop()
        if files[name].is_source or files[name].suffix in C_HEADERS:
            for other in paths_named_in(name, files):
                if other in files and files[other] not in used.values():
                    used[other] = files[other]
                    unsearched.append(other)
    return used


def has_main_function(file: SentFile) -> bool:
    return bool(MAIN_FUNCTION.search(_code_of(file)))


def is_test(file: SentFile) -> bool:
    """A name is not enough, since students also call their answers test.py."""
    is_named_so = re.search(r"(?<![a-z])tests?(?![a-z])|Tests?(?![a-z])", file.name)
    return bool(file.is_source and is_named_so and TEST_FRAMEWORK.search(file.text))


def paths_named_in(name: str, files: Files) -> list[str]:
    """Some of these paths are of no file."""
    file, folder = files[name], os.path.dirname(name)
    if file.suffix == ".java":
        return _java_classes(file, files)
    paths = QUOTED_NAME.findall(file.text)
    if file.is_python:
        paths += _python_modules(file.text)
    elif file.suffix == ".rs":
        modules = RUST_MODULE.findall(file.text)
        paths += [it + ending for it in modules for ending in (".rs", "/mod.rs")]
    elif file.suffix in C_HEADERS:
        paths += [os.path.splitext(os.path.basename(name))[0] + it for it in C_SOURCES]
    else:  # require("./name")
        paths += [it + file.suffix for it in paths if it.startswith(".")]
    return [os.path.normpath(os.path.join(start, it)) for it in paths for start in (folder, "")]


def _python_modules(text: str) -> list[str]:
    modules = []
    for package, members, plain in PYTHON_IMPORT.findall(text):
        modules += [f"{package}.{it}" for it in re.findall(r"\w+", members) or [""] if package]
        modules += re.findall(r"(?:^|,)\s*([\w.]+)", plain)
    paths = []
    for module in modules:
        relative = module.lstrip(".")
        parts = relative.split(".")
        if relative == module and parts[0] in sys.stdlib_module_names:
            continue  # queue.py is the answer to a problem more often than a module
        up = "../" * (len(module) - len(relative) - 2)
        for depth in range(1, len(parts) + 1):
            stem = up + "/".join(parts[:depth])
            paths += [f"{stem}.py", f"{stem}/__init__.py"]
    return paths


def _java_classes(file: SentFile, files: Files) -> list[str]:
    """Java needs no import for a class beside it."""
    code = _code_of(file)
    declared = re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", code)
    wanted = {f"{it}.java" for it in set(re.findall(r"\w+", code)).difference(declared)}
    return [name for name in files if os.path.basename(name) in wanted]


def _code_of(file: SentFile) -> str:
    return re.sub(f"{COMMENT}|{LITERAL}", " ", file.text)
