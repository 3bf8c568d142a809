"""Picks the kind of program that a language's row calls for."""

import sys

from judge.languages.host import Host
from judge.languages.program import Program
from judge.languages.table import Language
from judge.source import Source


def start_program(source: Source, language: Language, host: Host, fresh: bool = False) -> Program:
    """Returns at once, while the program's launcher starts up beside the caller."""
    if language.compiler:
        from judge.languages.compiled import CompiledProgram

        return CompiledProgram(source, language, host)
    from judge.languages.python import PythonProgram

    return PythonProgram(source, language, host, fresh)


def tool_fingerprint(language: Language, host: Host) -> str:
    """Changes when the language's compiler or interpreter does."""
    if language.compiler:
        from judge.languages.toolchain import Toolchain

        return Toolchain(language.compiler, host).fingerprint
    return sys.version
