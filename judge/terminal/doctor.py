"""What `judge doctor` prints."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from judge.core.running import MIB
from judge.engine.selftest import SelfTest
from judge.languages.host import Host
from judge.problem.search import all_problems
from judge.storage import locations
from judge.terminal.text import bold, one_line, printable, status, wrapped

INDENT = " " * 22
SYSTEM_NAMES = {"linux": "Linux", "win32": "Windows", "darwin": "macOS"}


def health_as_text(host: Host, self_tests: Sequence[SelfTest], folders: Sequence[Path]) -> str:
    confinement, cache = host.confinement, host.cache
    if confinement.why_absent:
        detail = (
            f"Programs are only limited: {confinement.why_absent}. That will do for your own code. "
            f"Grading, and a package's own programs, are refused. {confinement.remedy}"
        )
    else:
        detail = f"Landlock version {confinement.landlock_version}, seccomp, no capabilities"
    confined = _check(
        SYSTEM_NAMES.get(sys.platform, sys.platform), not confinement.why_absent, detail
    )
    usage = f"{cache.size_bytes() / MIB:.0f} of {cache.limit_bytes // MIB} MiB"
    lines = [
        bold("Languages"),
        *(
            _check(one_line(test.language.name), test.works, _from_home(test.detail))
            for test in self_tests
        ),
        "",
        bold("Confinement"),
        confined,
        "",
        bold("Folders"),
        _folder("cache", cache.folder, f" ({usage})"),
        _folder("data", locations.data_folder(), ""),
        _folder(
            "settings", config := locations.config_file(), "" if config.exists() else " (none)"
        ),
        *(
            _folder("problems", folder, f" ({len(all_problems([folder]))})")
            for folder in dict.fromkeys(map(Path.absolute, folders))
            if folder.is_dir()
        ),
    ]
    return "\n".join(lines)


def _check(name: str, is_good: bool, detail: str) -> str:
    mark = status("ok     " if is_good else "missing", is_good)
    lines = [part for line in printable(detail).split("\n") for part in wrapped(line, INDENT)]
    return f"  {name:10} {mark}  " + "\n".join(lines).lstrip()


def _folder(name: str, folder: Path, note: str) -> str:
    return f"  {name:10} {printable(_from_home(str(folder)))}{note}"


def _from_home(path: str) -> str:
    home = os.path.expanduser("~/")  # which starts no path on Windows, where few programs know ~
    return f"~/{path.removeprefix(home)}" if path.startswith(home) and home != "/" else path
