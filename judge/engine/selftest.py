"""Tries each language for real, for `judge doctor`."""

import contextlib
from typing import NamedTuple

from judge.core.endings import describe_ending
from judge.core.running import MIB, Limits
from judge.core.source import Source
from judge.core.streams import text_of
from judge.errors import JudgeError
from judge.languages.host import Host
from judge.languages.language import Language
from judge.languages.locate import locate_tool
from judge.languages.program import CompileError
from judge.languages.start import start_program
from judge.storage import locations
from judge.storage.sources import read_source
from judge.storage.streams import sealed_stream

LIMITS = Limits(cpu_seconds=10, wall_seconds=20, memory_bytes=256 * MIB, output_bytes=MIB)


class SelfTest(NamedTuple):
    language: Language
    works: bool
    detail: str  # the tool in use, or the fault and its remedy


def try_language(language: Language, host: Host) -> SelfTest:
    """Runs a program that doubles a number, or an empty one for a language of the user's own."""
    doubler = next((locations.bundled("templates") / "selftest").glob(f"{language.id}.*"), None)
    empty = Source("empty" + "".join(language.suffixes[:1]), b"")
    source = read_source(doubler)._replace(name=f"doubler{doubler.suffix}") if doubler else empty
    try:
        with contextlib.closing(start_program(source, language, host)) as program:
            program.build()
            with sealed_stream([b"21\n"]) as stdin, program.run(stdin, LIMITS) as run:
                printed = text_of(run.stdout, 100).strip()
        if not run.outcome.succeeded or printed != ("42" if doubler else ""):
            how = "was wrong" if run.outcome.succeeded else describe_ending(run.outcome, LIMITS)
            detail = f"A test program {how}. {language.remedy}\n{run.stderr[:1000]}"
            return SelfTest(language, False, detail.strip())
        return SelfTest(language, True, locate_tool(language))
    except (JudgeError, CompileError) as error:
        return SelfTest(language, False, str(error))
