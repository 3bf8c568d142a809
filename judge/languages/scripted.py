"""A package's validator that brings its own `build` or `run` script."""

import glob
import os
import sys
from collections.abc import Iterable
from pathlib import Path

import msgspec

from judge.core.hashing import cache_key
from judge.core.running import Command, Limits
from judge.languages.program import BUILD_LIMITS, CompileError, Program
from judge.languages.python import interpreter_files
from judge.languages.toolchain import build_tools
from judge.sandbox.environment import search_path
from judge.sandbox.execution import capture
from judge.storage.sources import read_folder

BUILD, RUN = "build", "run"
SHARED_DATA = "/usr/share"
JAVA_SETTINGS = "/etc/java*"


class Tree(msgspec.Struct):
    """A folder's content, by relative path."""

    files: dict[str, bytes]
    links: dict[str, str] = {}


class ScriptedProgram(Program):
    def command(self, limits: Limits) -> Command:
        return self._script(RUN)

    def _build(self) -> None:
        pythons = {os.path.dirname(os.path.realpath(sys.executable)), *interpreter_files()}
        tools = [*build_tools(), *sorted(pythons), SHARED_DATA, *glob.glob(JAVA_SETTINGS)]
        self.access = self.host.access(*tools, str(self.folder), may_spawn=True)
        key = cache_key("scripted tree", self.source.digest(), sys.version)
        if stored := self.host.cache.read(key):
            built = msgspec.msgpack.decode(stored, type=Tree)
        else:
            built = self._built(tools)
            # What names the folder that it was built in would not work in the next one.
            if not any(os.fsencode(self.folder) in content for content in built.files.values()):
                self.host.cache.store(key, [msgspec.msgpack.encode(built)])
        if RUN not in built.files and RUN not in built.links:
            raise CompileError("The build script left no program called run.")
        self._write(built)

    def _built(self, tools: list[str]) -> Tree:
        files = dict(self._copy.files)
        for name in files.keys() & {BUILD, RUN}:
            if files[name].startswith(b"#!"):
                files[name] = files[name].replace(b"\r\n", b"\n")
        if BUILD not in files:
            return Tree(files)
        self._write(Tree(files))
        script = self._script(BUILD)
        environment = *script.environment, ("TMPDIR", str(self.folder))
        script = script._replace(folder=str(self.folder), environment=environment)
        access = self.access._replace(is_build_script=True)
        with capture(self.runner, script, access, BUILD_LIMITS) as run:
            self._check_built(run)
        links = self._take_links(tools)
        return Tree(read_folder(self.folder), links)

    def _take_links(self, tools: list[str]) -> dict[str, str]:
        """Removes them all, and returns those that lead to its own files or to its tools.

        The judge is not confined, so it must never follow one to what the script may not read.
        """
        targets = {
            link: _end_of(link)
            for parent, folders, files in os.walk(self.folder)
            for name in (*folders, *files)
            if (link := Path(parent, name)).is_symlink()
        }
        kept = {}
        for link, target in targets.items():
            link.unlink()
            name = str(link.relative_to(self.folder))
            if not target:
                continue
            if target.is_relative_to(self.folder):
                kept[name] = os.path.relpath(target, link.parent)
            elif _is_among(target, tools, self.host.hidden):
                kept[name] = str(target)
        return kept

    def _write(self, tree: Tree) -> None:
        """Everything may be run: zips lose that bit, and a confined chmod cannot set it."""
        for name in *tree.files, *tree.links:
            (path := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
        for name, content in tree.files.items():
            (self.folder / name).write_bytes(content)
            (self.folder / name).chmod(0o700)
        for name, target in tree.links.items():
            (self.folder / name).symlink_to(target)

    def _script(self, name: str) -> Command:
        # The shell also runs a script that lacks its #! line.
        argv = "/bin/sh", "-c", 'exec "$0" "$@"', str(self.folder / name)
        return Command(argv, environment=(("PATH", search_path(os.path.dirname(sys.executable))),))


def _end_of(link: Path) -> Path | None:
    try:
        return Path(os.path.realpath(link, strict=True))
    except OSError:  # half resolved, it could still lead anywhere
        return None


def _is_among(path: Path, readable: Iterable[str], hidden: Iterable[str]) -> bool:
    """The innermost folder around it decides, as it does for a confined program."""
    is_open = {Path(folder).resolve(): True for folder in readable}
    is_open |= {Path(folder).resolve(): False for folder in hidden}
    return next((is_open[it] for it in (path, *path.parents) if it in is_open), False)
