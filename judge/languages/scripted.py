"""A package's validator that brings its own `build` or `run` script."""

import os
import sys

import msgspec

from judge.core.hashing import cache_key
from judge.core.running import Command, Limits
from judge.languages.program import BUILD_LIMITS, CompileError, Program
from judge.languages.python import interpreter_files
from judge.languages.toolchain import build_tools
from judge.sandbox.execution import capture
from judge.storage.sources import read_folder

BUILD, RUN = "build", "run"
SHARED_DATA = "/usr/share"


class ScriptedProgram(Program):
    def command(self, limits: Limits) -> Command:
        return self._script(RUN)

    def _build(self) -> None:
        pythons = {os.path.dirname(os.path.realpath(sys.executable)), *interpreter_files()}
        readable = *build_tools(), *sorted(pythons), SHARED_DATA, str(self.folder)
        self.access = self.host.access(*readable, may_spawn=True)
        key = cache_key("scripted", self.source.digest(), sys.version)
        if stored := self.host.cache.read(key):
            files = msgspec.msgpack.decode(stored, type=dict[str, bytes])
        else:
            files = self._built_files()
            # What names the folder that it was built in would not work in the next one.
            if not any(os.fsencode(self.folder) in content for content in files.values()):
                self.host.cache.store(key, [msgspec.msgpack.encode(files)])
        if RUN not in files:
            raise CompileError("The build script left no program called run.")
        self._write(files)

    def _built_files(self) -> dict[str, bytes]:
        files = dict(self._copy.files)
        for name in files.keys() & {BUILD, RUN}:
            if files[name].startswith(b"#!"):
                files[name] = files[name].replace(b"\r\n", b"\n")
        if BUILD not in files:
            return files
        self._write(files)
        script = self._script(BUILD)
        environment = *script.environment, ("TMPDIR", str(self.folder))
        script = script._replace(folder=str(self.folder), environment=environment)
        with capture(self.runner, script, self.access, BUILD_LIMITS) as run:
            self._check_built(run)
        return files | read_folder(self.folder)

    def _write(self, files: dict[str, bytes]) -> None:
        """Everything may be run: zips lose that bit, and a confined chmod cannot set it."""
        for name, content in files.items():
            (path := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            path.write_bytes(content)
            path.chmod(0o700)

    def _script(self, name: str) -> Command:
        search_path = f"{os.path.dirname(sys.executable)}:/usr/local/bin:/usr/bin:/bin"
        # The shell also runs a script that lacks its #! line.
        argv = "/bin/sh", "-c", 'exec "$0" "$@"', str(self.folder / name)
        return Command(argv, environment=(("PATH", search_path),))
