"""Tries each language for real, for `judge doctor`."""

import contextlib
import platform
import sys
from typing import NamedTuple

from judge.errors import JudgeError
from judge.languages.host import Host
from judge.languages.program import BUILD_LIMITS, CompileError
from judge.languages.start import start_program
from judge.languages.table import Language
from judge.languages.toolchain import Toolchain
from judge.sandbox.streams import sealed_stream, text_of
from judge.source import Source


class SelfTest(NamedTuple):
    language: Language
    works: bool
    detail: str  # the tool in use, or the fault and its remedy


def try_language(language: Language, host: Host) -> SelfTest:
    source = Source(f"doubler{language.suffixes[0]}", language.doubler.encode())
    try:
        with contextlib.closing(start_program(source, language, host)) as program:
            program.build()
            with sealed_stream([b"21\n"]) as stdin, program.run(stdin, BUILD_LIMITS) as run:
                if text_of(run.stdout, 100).strip() != "42":
                    detail = f"A test program failed; reinstall the language.\n{run.stderr}"
                    return SelfTest(language, False, detail.strip())
    except (JudgeError, CompileError) as error:
        return SelfTest(language, False, str(error))
    if language.compiler:
        return SelfTest(language, True, Toolchain(language.compiler, host).path)
    return SelfTest(language, True, f"{sys.executable} ({platform.python_version()}, with numpy)")
