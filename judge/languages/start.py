"""Picks the kind of program that a language's row calls for."""

import sys

from judge.core.hashing import cache_key
from judge.core.source import Source
from judge.languages.host import Host
from judge.languages.language import Language
from judge.languages.program import Program
from judge.languages.table import PYPY, PYTHON, SCRIPTS


def start_program(
    source: Source, language: Language, host: Host, fresh: bool = False, any_standard: bool = False
) -> Program:
    """Returns at once, while the program's launcher starts up beside the caller.

    With `any_standard`, a source that does not compile is tried under the language's others.
    """
    if _can_fork(language):
        from judge.languages.python import PythonProgram

        return PythonProgram(source, language, host, fresh)
    if language is SCRIPTS:
        from judge.languages.scripted import ScriptedProgram

        return ScriptedProgram(source, language, host)
    from judge.languages.built import BuiltProgram

    return BuiltProgram(source, language, host, any_standard)


def tool_fingerprint(language: Language, host: Host) -> str:
    """Changes with all that can change a result: the tool, its settings and its libraries."""
    from judge.languages.python import installed_packages, package_folders
    from judge.languages.toolchain import Toolchain

    folders = []
    if _can_fork(language):
        folders = package_folders()
    elif language.id in (PYTHON.id, PYPY.id):
        folders = Toolchain(language, host).package_folders()
    return cache_key(compiler_fingerprint(language, host), installed_packages(folders))


def compiler_fingerprint(language: Language, host: Host) -> str:
    """Changes with the tool and its settings. Tests are not made again for each `pip install`."""
    if _can_fork(language):
        return sys.version
    from judge.languages.toolchain import Toolchain

    return Toolchain(language, host).fingerprint


def _can_fork(language: Language) -> bool:
    """The launcher is the judge's own Python, as it comes."""
    return language._replace(name=PYTHON.name, suffixes=PYTHON.suffixes) == PYTHON
