"""A process that waits for the judge's end, and then removes what a runner has left behind."""

import contextlib
import os
import sys
import time

MARKER = "JUDGE_WORKSPACE"  # in the environment of every program, and so of all that they start
ATTEMPTS, PAUSE_SECONDS = 20, 0.1


def main(workspace: str, since: str) -> None:
    """The judge holds the other end of stdin. It writes to it once it has cleaned up by itself."""
    if sys.stdin.buffer.read():
        return
    for _ in range(ATTEMPTS):  # a program may be just starting, or just letting go of its files
        time.sleep(PAUSE_SECONDS)
        clean_up(workspace, float(since))
        if not os.path.exists(workspace):
            return


def clean_up(workspace: str, since: float) -> None:
    """Kill the workspace's processes, none of which is older than `since`, and remove it."""
    import psutil  # these are slow to import, and most keepers never get here

    from judge.sandbox.portable import folders

    for pid in psutil.pids():
        with contextlib.suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            if process.create_time() >= since and process.environ().get(MARKER) == workspace:
                process.kill()
    folders.remove(workspace)
