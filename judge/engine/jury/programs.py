"""Builds and runs those of a problem's programs that are whole programs, in any language."""

import contextlib
import shutil
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import BinaryIO

from judge.core.findings import BrokenProblem, Finding
from judge.core.problem import Convention, JuryCode
from judge.core.running import Abandoned, Execution, Limits
from judge.engine.jury.answers import LIMITS
from judge.errors import UsageError
from judge.languages.choose import language_of
from judge.languages.host import Host
from judge.languages.language import Language
from judge.languages.program import Call, CompileError, Program
from judge.languages.start import start_program
from judge.languages.table import SCRIPTS
from judge.storage.links import make_link
from judge.storage.streams import save_as

WORKING_FOLDER = "{folder}/"  # as an argument, it stands for that folder


def language_of_code(code: JuryCode) -> Language:
    if code.source.name in ("build", "run"):
        return SCRIPTS
    try:
        return language_of(code.source.name)
    except UsageError as error:
        raise BrokenProblem(Finding(code.file, None, str(error))) from None


class Programs:
    def __init__(self, host: Host, are_strangers: bool) -> None:
        self._are_strangers = are_strangers
        self._host = host
        self._lock = threading.Lock()
        self._closed = False
        self._programs: dict[Path, Program] = {}

    def started(self, code: JuryCode) -> Program:
        if self._are_strangers:
            self._host.require_confinement("A package's programs")
        with self._lock:
            if self._closed:
                raise Abandoned
            if code.file not in self._programs:
                # Our own reference is built as a submission is.
                any_standard = self._are_strangers or code.convention is Convention.TESTLIB
                program = start_program(
                    code.source, language_of_code(code), self._host, any_standard=any_standard
                )
                self._programs[code.file] = program
            return self._programs[code.file]

    def built(self, code: JuryCode) -> Program:
        try:
            (program := self.started(code)).build()
        except CompileError as error:
            lacks_testlib = "testlib.h: No such file" in str(error)
            remedy = "Put a copy of testlib.h beside it." if lacks_testlib else f"Mend it.\n{error}"
            raise BrokenProblem(Finding(code.file, None, f"does not compile. {remedy}")) from None
        return program

    @contextlib.contextmanager
    def run(
        self,
        code: JuryCode,
        stdin: BinaryIO,
        arguments: Sequence[str] = (),
        files: Mapping[str, BinaryIO] | None = None,
        limits: Limits = LIMITS,
        is_wanted: Callable[[], bool] = lambda: True,
        pipe_out: BinaryIO | None = None,
        among: Path | None = None,
    ) -> Iterator[tuple[Execution, Path]]:
        """Also yields its working folder, which starts with links to what is in `among`.

        An argument that is a key of `files` becomes a path.
        """
        program = self.built(code)
        with program.runner.borrowed_folder() as given, program.runner.borrowed_folder() as folder:
            paths = {WORKING_FOLDER: f"{folder}/"}
            for name, stream in (files or {}).items():
                if name in arguments:
                    save_as(stream, given / name)
                    paths[name] = str(given / name)
            entries = list(program.folder.iterdir()) if code.source.helpers else []
            if among:
                entries += shutil.copytree(among, given / "files").iterdir()
            for name, entry in {entry.name: entry for entry in entries}.items():
                make_link(folder / name, entry)  # it may open these by name
            call = Call([paths.get(it, it) for it in arguments], folder, [str(given)])
            with program.run(stdin, limits, is_wanted, pipe_out, call) as run:
                yield run, folder

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for program in self._programs.values():
            program.close()
