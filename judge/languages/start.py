"""Picks the kind of program that a language's row calls for."""

import sys

from judge.core.source import Source
from judge.languages.host import Host
from judge.languages.language import Language
from judge.languages.program import Program
from judge.languages.table import PYTHON, SCRIPTS


def start_program(source: Source, language: Language, host: Host, fresh: bool = False) -> Program:
    """Returns at once, while the program's launcher starts up beside the caller."""
    if _can_fork(language):
        from judge.languages.python import PythonProgram

        return PythonProgram(source, language, host, fresh)
    if language is SCRIPTS:
        from judge.languages.scripted import ScriptedProgram

        return ScriptedProgram(source, language, host)
    from judge.languages.built import BuiltProgram

    return BuiltProgram(source, language, host)


def tool_fingerprint(language: Language, host: Host) -> str:
    """Changes when the language's compiler or interpreter does."""
    if _can_fork(language):
        return sys.version
    from judge.languages.toolchain import Toolchain

    return Toolchain(language, host).fingerprint


def _can_fork(language: Language) -> bool:
    """The launcher is the judge's own Python, as it comes."""
    return language._replace(name=PYTHON.name, suffixes=PYTHON.suffixes) == PYTHON
