"""A language's compiler or interpreter as installed on this machine."""

import contextlib
import glob
import os
import re
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from judge.core.hashing import cache_key
from judge.core.running import MIB, Command, Execution, Limits, Runner
from judge.errors import UsageError
from judge.languages.host import Host
from judge.languages.language import Language
from judge.languages.locate import locate_tool
from judge.languages.mishaps import blame_surroundings, blames_a_line, mishap_in
from judge.languages.program import BUILD_LIMITS
from judge.languages.systems import PROGRAM_SUFFIX
from judge.sandbox.environment import search_path
from judge.sandbox.execution import capture
from judge.storage import locations

BINARY = f".program{PROGRAM_SUFFIX}"
HEADERS = str(locations.bundled("templates") / "include")
LIBRARY_FOLDERS = ("lib", "lib64")
BUILD_FOLDERS = ("bin", "include", "libexec", "*-linux-*", *LIBRARY_FOLDERS)
ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta")
STANDARD = "-std="
RUN_TIME_MIB = 40  # what a virtual machine needs beside its heap


class Toolchain:
    def __init__(self, language: Language, host: Host) -> None:
        self.language = language
        self.host = host
        self.path = locate_tool(language)
        real, status = Path(self.path).resolve(), os.stat(self.path)
        self.fingerprint = cache_key(str(real), status.st_size, status.st_mtime_ns, language)
        self._homes = {str(real.parent.parent)}
        # A link's own folder matters only in an environment. Elsewhere it may be the user's home.
        around = Path(self.path).parent.parent
        if any((around / marker).exists() for marker in ENVIRONMENT_MARKERS):
            self._homes.add(str(around))
        self._tool_cache = str(host.cache.folder / "tools" / self.fingerprint[:16])
        self._keeps_cache = any(text == "{tool_cache}" for _, text in language.environment)
        self._choices = language.extras or ((),)
        self._extras_key = cache_key("extras", self.fingerprint)
        self._places = {
            "tool": self.path,
            "bin": str(real.parent),
            "home": str(real.parent.parent),
            "tool_cache": self._tool_cache,
            "headers": HEADERS,
        }

    def command(
        self,
        template: Sequence[str],
        limits: Limits,
        lists: Mapping[str, Sequence[str]],
        **values: str,
    ) -> Command:
        """The template with its placeholders filled in. Those in `lists` become several words."""
        mib = limits.memory_bytes // MIB
        young = max(2, mib // 16)
        sizes = {"memory": mib, "young": young, "heap": max(4 * young, mib - RUN_TIME_MIB)}
        sizes["small_heap"] = sizes["heap"] // 3
        sizes["stack"] = min(mib, 1000)
        values = self._places | {name: str(size) for name, size in sizes.items()} | values
        lists = {"{flags}": self.language.flags, "{extras}": (), **lists}
        argv = [_filled(it, values) for word in template for it in lists.get(word, [word])]
        variables = [(name, _filled(text, values)) for name, text in self.language.environment]
        return Command(tuple(argv), environment=tuple(variables))

    def package_folders(self) -> list[str]:
        """Where it finds what pip installed, if it is a Python."""
        homes = sorted({*self._homes, "/usr/local"})
        patterns = (f"{glob.escape(home)}/lib/py*/*-packages" for home in homes)
        return [folder for pattern in patterns for folder in glob.glob(pattern)]

    def run_time_files(self) -> list[str]:
        libraries = [f"{home}/{name}" for home in self._homes for name in LIBRARY_FOLDERS]
        return [self.path, *libraries, *self._named_files()]

    def build(
        self,
        runner: Runner,
        folder: Path,
        sources: Sequence[str],
        extras: Sequence[str] = (),
        readable: Sequence[str] = (),
        template: Sequence[str] = (),
        limits: Limits = BUILD_LIMITS,
    ) -> Execution:
        """Run the build command in `folder`, where it leaves BINARY."""
        # "./" keeps a name that starts with - or @ from being read as an option.
        paths = [f"./{name}" for name in sources]
        lists = {"{extras}": extras, "{sources}": paths}
        if any(flag.startswith(STANDARD) for flag in extras):  # a compiler may not know the usual
            lists["{flags}"] = [it for it in self.language.flags if not it.startswith(STANDARD)]
        template = template or self.language.build
        (temporary := folder / ".tmp").mkdir(exist_ok=True)
        usual = ("PATH", search_path(os.path.dirname(self.path))), ("TMPDIR", str(temporary))
        tools = *build_tools(self._homes), HEADERS
        access = self.host.access(*self.run_time_files(), *tools, *readable, may_spawn=True)

        def attempt(tool_cache: str) -> Execution:
            places = {"source": paths[0], "binary": BINARY, "tool_cache": tool_cache}
            command = self.command(template, limits, lists, **places)
            variables = *usual, *command.environment
            command = command._replace(environment=variables, folder=str(folder))
            allowed = access
            if self._keeps_cache:
                with contextlib.suppress(OSError):  # the compiler will say so, and be run again
                    os.makedirs(tool_cache, exist_ok=True)
                allowed = access._replace(writable=(tool_cache,))
            with capture(runner, command, allowed, limits) as run:
                return run

        run = attempt(self._tool_cache)
        if run.outcome.succeeded or run.outcome.excess:
            return run
        is_suspect = bool(mishap_in(run)) or self._tool_cache in run.stderr
        if self._keeps_cache and not is_suspect:  # Go blames an import for what its cache lost
            first, run = run, attempt(self._tool_cache)
            is_suspect = run.stderr != first.stderr or not os.path.isdir(self._tool_cache)
        if blames_a_line(run.stderr, os.listdir(folder) + paths) and not is_suspect:
            return run
        # Once more, with a cache that nobody else can have deleted, damaged or filled.
        with tempfile.TemporaryDirectory(dir=runner.workspace) as own_cache:
            return attempt(own_cache)

    def extra_flags(self, runner: Runner) -> tuple[str, ...]:
        """The best extras that work here."""
        if known := self.host.cache.read(self._extras_key):
            return self._choices[int(known)]
        return self.try_out(runner)

    def try_out(self, runner: Runner) -> tuple[str, ...]:
        """Finds the best extras on an empty program, and so tells a broken toolchain from a CE."""
        folder = Path(tempfile.mkdtemp(dir=runner.workspace))
        name = "empty" + "".join(self.language.suffixes[:1])
        (folder / name).write_text(self.language.empty_program)
        for choice, extras in enumerate(self._choices):
            run = self.build(runner, folder, [name], extras)
            if run.outcome.succeeded and extras:  # some link statically, and then crash
                run = self._run_binary(runner, folder / BINARY)
            if run.outcome.succeeded:
                self.host.cache.store(self._extras_key, [b"%d" % choice])
                return extras
            blame_surroundings(run, folder)
        raise UsageError(
            f"{self.path} cannot build even an empty program. Check its flags in config.yaml, if "
            f"you set any, or else: {self.language.remedy}\n{run.stderr.strip()[:1000]}"
        )

    def _run_binary(self, runner: Runner, binary: Path) -> Execution:
        binary.chmod(0o700)
        command = self.command(self.language.run, BUILD_LIMITS, {}, binary=str(binary))
        access = self.host.access(str(binary.parent), *self.run_time_files())
        with capture(runner, command, access, BUILD_LIMITS) as run:
            return run

    def _named_files(self) -> list[str]:
        found: list[str] = []
        for home in self._homes:
            places = {"home": glob.escape(home), "bin": glob.escape(self._places["bin"])}
            for pattern in self.language.readable:
                found += glob.glob(os.path.expanduser(_filled(pattern, places)))
        return sorted(found)


def build_tools(homes: Iterable[str] = ()) -> list[str]:
    """The programs, headers and libraries of the system, and of other installations."""
    patterns = [
        f"{glob.escape(home)}/{name}"
        for home in sorted({*homes, "/usr", "/usr/local"})
        for name in BUILD_FOLDERS
    ]
    return ["/bin", *(path for pattern in patterns for path in glob.glob(pattern))]


def _filled(text: str, values: Mapping[str, str]) -> str:
    if "{" not in text:
        return text
    return re.sub(r"\{(\w+)\}", lambda found: values.get(found[1], found[0]), text)
