"""Programs for the judge's own Python. Where it can, a runner does their imports only once."""

import marshal
import os
import re
import site
import sys
from pathlib import Path

from judge.core.running import Command, Limits, Recipe
from judge.core.source import Source
from judge.core.streams import content_of
from judge.languages.host import Host
from judge.languages.language import Language
from judge.languages.program import BUILD_LIMITS, Program
from judge.sandbox.choose import script_module
from judge.sandbox.execution import capture
from judge.storage.sources import as_utf8

SYNTAX, DRIVER = "judge.entries.syntax", "judge.entries.driver.running"
PROBE = "judge.entries.probe"

# The launcher imports these before it is confined, so none may do anything on import.
PRELOADABLE = """
    abc array bisect cmath collections contextlib copy dataclasses datetime decimal enum fileinput
    fractions functools graphlib heapq itertools json math numbers operator queue random re
    statistics string struct textwrap threading typing numpy
"""
NUMPY_PARTS = ("fft", "random")  # numpy loads these on first use
ARRAY_ANNOTATION = r"(?i)\(.*:.*\b(ndarray|array|arraylike)\b.*\)"
COMMENT_OR_STRING = (
    r"#[^\r\n]*"
    r"""|('''|\"\"\")(?>(?:\\[\s\S]|(?!\1)[^\\])*)\1?"""
    r"""|(['"])(?>(?:\\[\s\S]|(?!\2)[^\\\n])*)\2?"""
)


def launcher_for(source: Source, host: Host, *modules: str) -> Recipe:
    """A launcher holding `modules`, and those preloadable ones that the source imports."""
    code = _bare_code(source)
    imported = _imported_names(code) - {name.removesuffix(".py") for name, _ in source.helpers}
    preload = [name for name in PRELOADABLE.split() if name in imported]
    if "numpy" in imported:
        preload += [f"numpy.{part}" for part in NUMPY_PARTS if f".{part}" in code]
    # Programs get another HOME, so they are told where `pip install --user` put numpy.
    user_site = [("PYTHONUSERBASE", site.getuserbase())] if site.ENABLE_USER_SITE else []
    return Recipe((*modules, *preload), (("PYTHONHASHSEED", str(host.hash_seed)), *user_site))


def imports_numpy(source: Source) -> bool:
    return "numpy" in _imported_names(_bare_code(source))


def _bare_code(source: Source) -> str:
    """All its Python, without comments and strings, and with what its driver will import."""
    files = [source.content, *(code for name, code in source.helpers if name.endswith(".py"))]
    if source.driver and re.search(ARRAY_ANNOTATION, source.driver.function):
        files.append(b"import numpy")
    return "\n".join(re.sub(COMMENT_OR_STRING, "", as_utf8(code).decode()) for code in files)


def _imported_names(code: str) -> set[str]:
    statements = re.findall(r"\b(?:import|from)[ \t][^\n;]*", code)
    return set(re.findall(r"\w+", " ".join(statements)))


def package_folders() -> list[str]:
    user_folders = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
    return [*site.getsitepackages(), *user_folders]


def installed_packages(folders: list[str]) -> list[str]:
    """Their names and versions, as in numpy-2.1.0.dist-info."""
    entries = (name for folder in folders if os.path.isdir(folder) for name in os.listdir(folder))
    return sorted(name for name in entries if name.endswith((".dist-info", ".egg-info")))


def interpreter_files() -> list[str]:
    """The judge's own Python, with its libraries and packages."""
    return [
        sys.executable,
        f"{sys.prefix}/pyvenv.cfg",
        f"{sys.base_prefix}/lib",
        os.path.dirname(os.__file__),
        *package_folders(),
    ]


class PythonProgram(Program):
    def __init__(self, source: Source, language: Language, host: Host, fresh: bool) -> None:
        self._script = None if fresh else script_module(host.confinement)
        modules: tuple[str, ...] = (SYNTAX, self._script) if self._script else (SYNTAX,)
        if source.driver and self._script:
            modules += (DRIVER, PROBE) if source.driver.probe_seconds else (DRIVER,)
        super().__init__(source, language, host, launcher_for(source, host, *modules))

    def _build(self) -> None:
        self._copy.write_into(self.folder)
        path = str(self.folder / self.source.name)
        self.access = self.host.access(*interpreter_files(), str(self.folder))
        bytecode = self.folder / f".{self.source.digest()}"
        check = Command((path,), entry=f"{SYNTAX}:check_syntax")
        with capture(self.runner, check, self.access, BUILD_LIMITS) as run:
            self._check_built(run)
            bytecode.write_bytes(content_of(run.stdout))
        import_folders = [os.path.dirname(path)] if self.source.helpers else []
        if not self._script:
            environment = tuple(("PYTHONPATH", folder) for folder in import_folders)
            argv = sys.executable, str(self._driven(Path(path)))
            self._command = Command(argv, environment=environment)
            return
        if (
            self.source.driver
        ):  # the launcher holds all that its script imports, so it needs no file
            from judge.languages.driving import START, start_script

            script, path = start_script(self.source.driver, path), str(self.home / "driver" / START)
            bytecode.write_bytes(marshal.dumps(compile(script, path, "exec")))
        self._command = Command((path, str(bytecode), import_folders), entry=f"{self._script}:run")

    def command(self, limits: Limits) -> Command:
        return self._command
