"""Programs in a language with a toolchain. What the toolchain builds is cached."""

import re

from judge.core.hashing import cache_key
from judge.core.running import Command, Execution, Limits
from judge.core.source import Source
from judge.languages import precompiled
from judge.languages.binaries import static_size
from judge.languages.host import Host
from judge.languages.language import Language, Product
from judge.languages.mishaps import blames_a_line
from judge.languages.program import CompileError, Program
from judge.languages.systems import PROGRAM_SUFFIX
from judge.languages.toolchain import BINARY, Toolchain

TOO_LARGE_FOR_STATIC = r"relocation (truncated|overflow)"


class BuiltProgram(Program):
    def __init__(
        self, source: Source, language: Language, host: Host, any_standard: bool = False
    ) -> None:
        self._toolchain = Toolchain(language, host)
        self._other_standards = language.other_standards if any_standard else ()
        self._missed_header = False
        self._commands: dict[Limits, Command] = {}
        self._places: dict[str, str] = {}
        super().__init__(source, language, host)
        self._is_header_nested = False
        if source.inclusions:
            from judge.languages.library.staging import opens_through_header_with, staged

            self._is_header_nested = opens_through_header_with(source, self._common_include)
            self._copy = staged(self._copy)
        self._copy = _named_as_its_tools_want(self._copy, language)

    @property
    def _common_include(self) -> str:
        return f"<{self.language.common_header}>"

    def command(self, limits: Limits) -> Command:
        if limits not in self._commands:
            lists = {"{alone}": () if self.source.helpers else self.language.alone}
            self._commands[limits] = self._toolchain.command(
                self.language.run, limits, lists, **self._places
            )
        return self._commands[limits]

    def in_own_terms(self, messages: str) -> str:
        messages = super().in_own_terms(messages).replace(f"./{self._copy.name}", self._copy.name)
        messages = messages.replace(self._copy.name, self.source.name)
        if not self.source.headers:
            return messages
        from judge.languages.library.staging import with_own_paths

        return with_own_paths(messages, self.source)

    def close(self) -> None:
        super().close()
        if self._missed_header:  # only now, so that it does not compete with the tests
            precompiled.build_in_background(self.language)

    def _build(self) -> None:
        key = cache_key(
            "product", self._toolchain.fingerprint, self._copy.digest(), self._other_standards
        )
        if self.language.product is Product.SOURCE or self._copy.helpers:
            self._copy.write_into(self.folder)
        if (product := self.host.cache.read(key)) is None:
            product = self._compile() if self.language.build else b""
            self.host.cache.store(key, [product])
            if self.language.is_debugging:
                self.host.cache.store(cache_key("warnings", key), [self.warnings.encode()])
        elif self.language.is_debugging:
            self.warnings = (self.host.cache.read(cache_key("warnings", key)) or b"").decode()
        path = self.home / f"program{PROGRAM_SUFFIX}"  # a copy, which no eviction can take away
        path.write_bytes(product)
        path.chmod(0o700)
        self.static_bytes = static_size(product)
        self.access = self.host.access(
            str(path), str(self.folder), *self._toolchain.run_time_files()
        )
        script = self._driven(self.folder / self._copy.name)
        self._places = {"binary": str(path), "source": str(script)}
        if self.language.product is Product.CLASSES:
            from judge.languages.java import main_class

            self._places["main"] = main_class(product)

    def _compile(self) -> bytes:
        self._copy.write_into(self.folder)
        extras = self._toolchain.extra_flags(self.runner)
        has_header = self._is_header_nested or self._common_include.encode() in self._copy.content
        wants_header = precompiled.IS_OFFERED and has_header
        stored = precompiled.find(self._toolchain) if wants_header else None
        run = self._invoke(extras, stored)
        if stored and run.outcome.exit_code and re.search(precompiled.DAMAGE, run.stderr):
            precompiled.discard(self._toolchain)
            run = self._invoke(extras, stored := None)
        if extras and re.search(TOO_LARGE_FOR_STATIC, run.stderr):
            run = self._invoke((), None)
        for standard in self._other_standards if run.outcome.exit_code else ():
            if (again := self._invoke((*extras, standard), None)).outcome.succeeded:
                run = again
                break
        if run.outcome.exit_code and not blames_a_line(run.stderr, dict(self._copy.files)):
            self._toolchain.try_out(self.runner)  # it may have broken since it was last tried
        self._check_built(run)
        self.warnings = self.in_own_terms(run.stderr)
        self._missed_header = wants_header and not stored
        return self._product()

    def _product(self) -> bytes:
        built = self.folder / BINARY
        if self.language.product is Product.CLASSES:
            from judge.languages.java import as_jar

            return as_jar(built, self._copy.name.rpartition("/")[2])
        if self.language.product is Product.SOURCE:
            return b""
        if not built.is_file() or not (binary := built.read_bytes()) or binary[:7] == b"!<arch>":
            raise CompileError("The compiler built no program. Is there a main function?")
        return binary

    def _invoke(self, extras: tuple[str, ...], stored_header: str | None) -> Execution:
        readable = []
        if stored_header:
            includes = self.home / "include"
            link = includes / f"{self.language.common_header}.gch"
            link.parent.mkdir(parents=True)
            link.symlink_to(stored_header)
            # A second include of it finds this folder again, and wants text.
            link.with_suffix("").write_bytes(f"#include_next {self._common_include}\n".encode())
            extras = (*extras, f"-I{includes}")
            if self._is_header_nested and not self._copy.units:  # where GCC would not look for it
                extras += ("-include", str(self.language.common_header))
            readable = [str(includes), stored_header]
        names = self._copy.name, *self._copy.units
        return self._toolchain.build(self.runner, self.folder, names, extras, readable)


def _named_as_its_tools_want(source: Source, language: Language) -> Source:
    """Some tools go by the file's name: Go skips _a.go and a_test.go, and MinGW fails on ń."""
    if source.units or "/" in source.name:  # a folder's files know each other by name
        return source
    if language.product is Product.CLASSES:
        from judge.languages.java import file_name

        return source._replace(name=file_name(source.content))
    name = source.name
    if language.suffixes and not name.endswith(language.suffixes):
        name += language.suffixes[0]
    if re.fullmatch(r"([^a-zA-Z0-9].*|.*[^\w -].*|.*_test)\.\w+", name, re.ASCII):
        name = f"main.{name.rpartition('.')[2]}"
    return source._replace(name=name)
