"""The files that put the driver in front of a Python program."""

import functools
import re
from pathlib import Path

from judge.core.running import Execution
from judge.core.source import Driver, Source
from judge.kit.protocol import TIME_MARK
from judge.storage import locations

START = "main.py"
COPIED = (
    "core/cells.py",
    "entries/driver/*.py",
    "kit/draw.py",  # for the generators that a reference may hold
    "kit/protocol.py",
    *(f"kit/values/{name}.py" for name in ("bulk", "reading", "signature", "writing")),
)
PACKAGES = ("judge", "judge/core", "judge/entries", "judge/kit", "judge/kit/values")
SCRIPT = """\
import os, sys
sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))
from judge.entries.driver.running import run
{probing}run({path!r}, {function!r}, {allow!r}, {forbid!r})
"""
PROBE = "entries/probe.py"


def start_script(driver: Driver, path: str) -> bytes:
    probing = f"from judge.entries.probe import watch\nwatch({path!r}, {driver.probe_seconds})\n"
    probing = probing if driver.probe_seconds else ""
    return SCRIPT.format(path=path, probing=probing, **driver._asdict()).encode()


def driver_source(driver: Driver, path: str) -> Source:
    """The script with all that it imports, for a Python that cannot see the judge."""
    patterns = (*COPIED, PROBE) if driver.probe_seconds else COPIED
    return Source(START, start_script(driver, path), _library(patterns))


def install(driver: Driver, program: Path, folder: Path) -> Path:
    """Returns the script. It lies outside the program's folder, so no traceback shows it."""
    driver_source(driver, str(program)).write_into(folder)
    return folder / START


def without_time_marks(run: Execution) -> Execution:
    mark = re.compile(rf"{re.escape(TIME_MARK)}(\d{{1,6}}\.\d+)\r?\n")
    seconds = sum(map(float, mark.findall(run.stderr)))
    return run._replace(stderr=mark.sub("", run.stderr), driver_seconds=seconds)


@functools.cache
def _library(patterns: tuple[str, ...]) -> tuple[tuple[str, bytes], ...]:
    paths = sorted(path for pattern in patterns for path in locations.PACKAGE.glob(pattern))
    files = {
        f"judge/{it.relative_to(locations.PACKAGE).as_posix()}": it.read_bytes() for it in paths
    }
    return tuple((files | {f"{package}/__init__.py": b"" for package in PACKAGES}).items())
