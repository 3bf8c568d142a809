"""A compiler as installed on this machine, run confined."""

import glob
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from judge.cache import cache_key
from judge.errors import UsageError
from judge.languages.host import Host
from judge.languages.program import BUILD_LIMITS
from judge.languages.table import Compiler
from judge.sandbox.execution import Execution, capture
from judge.sandbox.model import Command, Limits
from judge.sandbox.runner import Runner

TOOL_FOLDERS = ("bin", "include", "lib", "lib64", "libexec", "*-linux-*")


class Toolchain:
    def __init__(self, compiler: Compiler, host: Host) -> None:
        self.compiler = compiler
        self.host = host
        self.path = _find(compiler)
        status = os.stat(self.path)
        installed = os.path.realpath(self.path), status.st_size, status.st_mtime_ns
        self.fingerprint = cache_key(installed, compiler.flags, compiler.extras)
        self._homes = sorted({str(Path(path).parent.parent) for path in (self.path, installed[0])})

    def library_folders(self) -> list[str]:
        """Where a program that is not static finds this toolchain's run time."""
        return [f"{home}/{name}" for home in self._homes for name in ("lib", "lib64")]

    def run(
        self,
        runner: Runner,
        folder: Path,
        arguments: Sequence[str],
        readable: Sequence[str] = (),
        limits: Limits = BUILD_LIMITS,
    ) -> Execution:
        """Run the compiler in `folder`, the only place that it can write to."""
        tools = [
            path
            for home in sorted({*self._homes, "/usr", "/usr/local"})
            for name in TOOL_FOLDERS
            for path in glob.glob(f"{glob.escape(home)}/{name}")
        ]
        access = self.host.access("/bin", self.path, *tools, *readable, may_spawn=True)
        search_path = f"{os.path.dirname(self.path)}:/usr/local/bin:/usr/bin:/bin"
        command = Command(
            (self.path, *self.compiler.flags, *arguments),
            environment=(("PATH", search_path), ("TMPDIR", str(folder))),
            folder=str(folder),
        )
        with capture(runner, command, access, limits) as run:
            return run

    def extra_flags(self, runner: Runner) -> tuple[str, ...]:
        """The best extras that work here. Trying them also tells a broken toolchain from a CE."""
        key = cache_key("extras", self.fingerprint)
        if known := self.host.cache.read(key):
            return self.compiler.extras[int(known)]
        folder = runner.workspace / "probe"
        folder.mkdir()
        (folder / "empty").write_text(self.compiler.empty_program)
        for choice, extras in enumerate(self.compiler.extras):
            arguments = [*self.compiler.source_flags, "empty", *extras, "-o", "program"]
            run = self.run(runner, folder, arguments)
            if run.outcome.succeeded:
                self.host.cache.store(key, [b"%d" % choice])
                return extras
        raise UsageError(
            f"{self.path} cannot compile even an empty program. {self.compiler.remedy}\n"
            + run.stderr.strip()[:1000]
        )


def _find(compiler: Compiler) -> str:
    for name in compiler.names:
        for folder in os.get_exec_path():
            path = shutil.which(name, path=folder)
            # ccache poses as the compiler, but cannot reach its own cache when confined.
            if path and os.path.basename(os.path.realpath(path)) != "ccache":
                return os.path.abspath(path)
    raise UsageError(f"Found no {' or '.join(compiler.names)} on your PATH. {compiler.remedy}")
