"""Python programs, forked from a launcher that has done their imports already."""

import os
import re
import site
import sys

from judge.core.running import Command, Limits, Recipe
from judge.core.source import Source
from judge.core.streams import content_of
from judge.languages.host import Host
from judge.languages.language import Language
from judge.languages.program import BUILD_LIMITS, Program
from judge.sandbox.execution import capture

SCRIPT = "judge.sandbox.linux.launcher.script"

# The launcher imports these before it is confined, so none may do anything on import.
PRELOADABLE = """
    abc array bisect cmath collections contextlib copy dataclasses datetime decimal enum fileinput
    fractions functools graphlib heapq itertools json math numbers operator queue random re
    statistics string struct textwrap threading typing numpy
"""
NUMPY_PARTS = ("fft", "random")  # numpy loads these on first use


def launcher_for(source: Source, host: Host, module: str) -> Recipe:
    """A launcher holding `module`, and those preloadable ones that the source imports."""
    helpers = {name: code for name, code in source.helpers if name.endswith(".py")}
    text = b"\n".join([source.content, *helpers.values()])
    statements = re.findall(rb"\b(?:import|from) [^\n;#]*", text)
    words = re.findall(r"\w+", b" ".join(statements).decode(errors="replace"))
    imported = {word for word in words if f"{word}.py" not in helpers}
    preload = [name for name in PRELOADABLE.split() if name in imported]
    if "numpy" in imported:
        preload += [f"numpy.{part}" for part in NUMPY_PARTS if b"." + part.encode() in text]
    # Programs get another HOME, so they are told where `pip install --user` put numpy.
    user_site = [("PYTHONUSERBASE", site.getuserbase())] if site.ENABLE_USER_SITE else []
    return Recipe((module, *preload), (("PYTHONHASHSEED", str(host.hash_seed)), *user_site))


def imports_numpy(source: Source) -> bool:
    return any(re.search(rb"\b(import|from) +numpy\b", content) for _, content in source.files)


def interpreter_files() -> list[str]:
    """The judge's own Python, with its libraries and packages."""
    return [
        sys.executable,
        f"{sys.prefix}/pyvenv.cfg",
        f"{sys.base_prefix}/lib",
        os.path.dirname(os.__file__),
        *site.getsitepackages(),
        *([site.getusersitepackages()] if site.ENABLE_USER_SITE else []),
    ]


class PythonProgram(Program):
    def __init__(self, source: Source, language: Language, host: Host, fresh: bool) -> None:
        super().__init__(source, language, host, launcher_for(source, host, SCRIPT))
        self._fresh = fresh

    def _build(self) -> None:
        self.source.write_into(self.folder)
        path = str(self.folder / self.source.name)
        self.access = self.host.access(*interpreter_files(), str(self.folder))
        bytecode = self.folder / f".{self.source.digest()}"
        check = Command((path,), entry=f"{SCRIPT}:check_syntax")
        with capture(self.runner, check, self.access, BUILD_LIMITS) as run:
            self._check_built(run)
            bytecode.write_bytes(content_of(run.stdout))
        import_folders = [os.path.dirname(path)] if self.source.helpers else []
        if self._fresh:
            environment = tuple(("PYTHONPATH", folder) for folder in import_folders)
            self._command = Command((sys.executable, path), environment=environment)
        else:
            self._command = Command((path, str(bytecode), import_folders), entry=f"{SCRIPT}:run")

    def command(self, limits: Limits) -> Command:
        return self._command
