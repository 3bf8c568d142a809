"""Programs that a compiler turns into a binary, which is cached."""

import re
import struct

from judge.cache import cache_key
from judge.languages import precompiled
from judge.languages.host import Host
from judge.languages.program import CompileError, Program
from judge.languages.table import Language
from judge.languages.toolchain import Toolchain
from judge.sandbox.execution import Execution
from judge.sandbox.model import Command
from judge.sandbox.runner import Runner
from judge.source import Source

BINARY = ".program"
PT_LOAD = 1


class CompiledProgram(Program):
    def __init__(self, source: Source, language: Language, host: Host) -> None:
        assert language.compiler
        self._toolchain = Toolchain(language.compiler, host)
        self._missed_header = False
        super().__init__(source, language, host, Runner(host.confinement))

    def _build(self) -> None:
        key = cache_key("binary", self._toolchain.fingerprint, self.source.digest())
        if not (binary := self.host.cache.read(key)):
            binary = self._compile()
            self.host.cache.store(key, [binary])
        path = self.runner.workspace / "program"  # a copy, which no eviction can take away
        path.write_bytes(binary)
        path.chmod(0o700)
        self.static_bytes = static_size(binary)
        self.command = Command((str(path),))
        self.access = self.host.access(str(path), *self._toolchain.library_folders())

    def in_own_terms(self, messages: str) -> str:
        return messages.replace(f"./{self.source.name}", self.source.name)

    def close(self) -> None:
        super().close()
        if self._missed_header:  # only now, so that it does not compete with the tests
            precompiled.build_in_background(self.language)

    def _compile(self) -> bytes:
        self.source.write_into(self.folder)
        extras = self._toolchain.extra_flags(self.runner)
        header = self._toolchain.compiler.common_header
        wants_header = header is not None and f"<{header}>".encode() in self.source.content
        stored = precompiled.find(self._toolchain) if wants_header else None
        run = self._invoke(extras, stored)
        if stored and run.outcome.exit_code and re.search(precompiled.DAMAGE, run.stderr):
            precompiled.discard(self._toolchain)
            run = self._invoke(extras, stored := None)
        if extras and "relocation truncated" in run.stderr:  # too large to link statically
            run = self._invoke((), None)
        if not run.outcome.succeeded:
            raise CompileError(run, self.in_own_terms(run.stderr))
        self._missed_header = wants_header and not stored
        return (self.folder / BINARY).read_bytes()

    def _invoke(self, extras: tuple[str, ...], stored_header: str | None) -> Execution:
        compiler = self._toolchain.compiler
        # "./" keeps a name that starts with - or @ from being read as an option.
        arguments = [*compiler.source_flags, f"./{self.source.name}", *extras, "-o", BINARY]
        readable = []
        if stored_header:
            includes = self.runner.workspace / "include"
            link = includes / f"{compiler.common_header}.gch"
            link.parent.mkdir(parents=True)
            link.symlink_to(stored_header)
            arguments.append(f"-I{includes}")
            readable = [str(includes), stored_header]
        return self._toolchain.run(self.runner, self.folder, arguments, readable)


def static_size(binary: bytes) -> int:
    """The memory that a 64-bit ELF program's code and globals claim; 0 for other formats."""
    if not binary.startswith(b"\x7fELF\x02\x01"):
        return 0
    table, entry_size, entries = struct.unpack_from("<32xQ14xHH", binary)
    segments = (
        struct.unpack_from("<I36xQ", binary, table + entry * entry_size) for entry in range(entries)
    )
    return sum(size for kind, size in segments if kind == PT_LOAD)
