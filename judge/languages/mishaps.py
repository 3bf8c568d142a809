"""Tells a build that its surroundings spoiled from one that fails because of its source."""

import os
import re
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from judge.core.endings import DISK_IS_FULL
from judge.core.running import MIB, Excess, Execution
from judge.errors import JudgeError

NEARLY_FULL_BYTES = 128 * MIB
# SIGHUP, SIGINT, SIGKILL and SIGTERM, which no source can make a compiler send to itself.
OUTSIDE_SIGNALS = (1, 2, 9, 15)
SHELL_SIGNAL_BASE = 128  # shells and Java exit with this plus the signal's number
SIGNAL = r"(?:hangup|interrupt|killed|terminated|1|2|9|15)\b"
# How gcc, its linker, go, rustc, clang and make report a lost helper, or a system in trouble.
TROUBLE = (
    rf"(?i)\b{SIGNAL} signal terminated|(?:with signal|\bsignal:|execute command:) {SIGNAL}"
    r"|^make.*\] (?:killed|terminated|hangup|interrupt)$"
    r"|: (?:cannot allocate memory|resource temporarily unavailable|disk quota exceeded"
    r"|input/output error|too many open files in system)"
)
ABOUT_THE_SOURCE = r"^\s*\d+ \||:\d+:"  # a line of it that is quoted, or a remark on one


def mishap_in(failed: Execution) -> str | None:
    """What befell the compiler, if it was not its source."""
    outcome = failed.outcome
    if outcome.excess in (Excess.STARVED, Excess.IDLE):
        return "it hardly got to run, as this machine is too busy or was paused"
    if outcome.excess:
        return None
    for number in OUTSIDE_SIGNALS:
        if outcome.exit_code in (-number, SHELL_SIGNAL_BASE + number):
            return f"something outside the judge ended it with signal {number}"
    for line in failed.stderr.splitlines():
        if re.search(TROUBLE, line) and not re.search(ABOUT_THE_SOURCE, line):
            return line.strip().rstrip(".")[:300]
    return None


def blames_a_line(messages: str, names: Iterable[str]) -> bool:
    """Whether the messages point into one of these files, as nearly every true error does."""
    files = "|".join(re.escape(name.rpartition("/")[2]) for name in names)
    return bool(re.search(rf'(?:{files})(?::|"?,? line )\d', messages))


def blame_surroundings(failed: Execution, folder: Path) -> None:
    """Raises JudgeError unless the failure of a build in `folder` can be the source's own."""
    if not folder.exists():
        raise JudgeError(f"The judge's temporary folder {folder} was deleted. Try again.")
    # A compiler deletes its files as it fails, so the disk may have room again by now.
    says_full = re.search(r"(?i)no space left on device", failed.stderr)
    if failed.outcome.disk_was_full or (says_full and _is_nearly_full(folder)):
        raise JudgeError(DISK_IS_FULL)
    if mishap := mishap_in(failed):
        raise JudgeError(
            f"The compiler could not finish, through no fault of the source: {mishap}. "
            "Try again when the machine has time and memory to spare."
        )


def _is_nearly_full(folder: Path) -> bool:
    return shutil.disk_usage(folder).free < NEARLY_FULL_BYTES or _lacks_inodes(folder)


def _lacks_inodes(folder: Path) -> bool:
    if sys.platform == "win32":
        return False
    disk = os.statvfs(folder)
    return disk.f_favail < min(disk.f_files, 99)
