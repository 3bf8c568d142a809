"""Watching real processes from outside."""

import contextlib
import os
import pty
import time
from pathlib import Path


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return result


def processes_under(folder):
    """The processes whose command line or working folder names `folder`."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            clues = (process / "cmdline").read_bytes() + os.readlink(bytes(process / "cwd"))
            if bytes(folder) in clues:
                found.append(int(process.name))
    return found


def on_a_terminal(start):
    """Calls `start` with a terminal's descriptor, and returns all that its process shows there."""
    screen, terminal = pty.openpty()
    process = start(terminal)
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError):
        while chunk := os.read(screen, 65536):
            shown += chunk
    os.close(screen)
    process.wait()
    return shown.decode()
