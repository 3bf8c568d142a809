"""Finds a language's real compiler or interpreter, behind whatever stands for it on PATH."""

import os
import re
import shutil
import sys
from pathlib import Path

from judge.errors import UsageError
from judge.languages.language import Language

QUERY_SECONDS = 30


def locate_tool(language: Language) -> str:
    if not language.tools:
        return sys.executable
    for name in language.tools:
        for folder in os.get_exec_path():
            path = shutil.which(os.path.expanduser(name), path=folder)
            # ccache poses as the compiler, but cannot reach its own cache when confined.
            if not path or os.path.basename(os.path.realpath(path)) == "ccache":
                continue
            path = os.path.abspath(path)
            # A Windows shim finds the user's settings from the portable runner too.
            if not language.home_query or sys.platform == "win32" or not _may_be_shim(path):
                return path
            if real := _behind_shim(path, language):
                return real
    raise UsageError(f"Found no working {' or '.join(language.tools)}. {language.remedy}")


def is_installed(language: Language) -> bool:
    try:
        return bool(locate_tool(language))
    except UsageError:
        return False


def _may_be_shim(path: str) -> bool:
    real = Path(path).resolve()
    with open(real, "rb") as file:
        is_script = file.read(2) == b"#!"
    is_renamed = not real.name.startswith(os.path.basename(path).rstrip("0123456789."))
    return is_script or is_renamed or not (real.parent.parent / "lib").is_dir()


def _behind_shim(path: str, language: Language) -> str | None:
    """Shims read the user's settings, so this one program is asked outside the sandbox.

    It is given nothing of a submission, and runs away from any folder that a stranger filled.
    """
    import subprocess

    try:
        answer = subprocess.run(
            [path, *language.home_query],
            cwd="/",
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=QUERY_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    said = os.fsdecode(answer.stdout + answer.stderr)
    home = re.search(r"(?m)^(?:\s*java\.home = )?(/.*)$", said)
    real = f"{home[1]}/bin/{os.path.basename(path)}" if home else ""
    return real if answer.returncode == 0 and os.path.isfile(real) else None
