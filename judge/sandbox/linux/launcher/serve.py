"""The launcher's first process: preloads modules, forks a lane per core, and cleans up."""

import _socket
import gc
import os
import sys

from judge.sandbox import scratch
from judge.sandbox.linux.launcher import wire
from judge.sandbox.linux.launcher.lane import Lane


def main(workspace: str, *preload: str) -> None:
    for name in os.listdir("/dev/fd"):
        if int(name) > wire.CONTROL_FD:  # whatever the judge's own parent left open
            os.closerange(int(name), int(name) + 1)
    gc.disable()  # importing makes many objects and no garbage
    for module in preload:
        try:  # noqa: SIM105 (contextlib is slow to import)
            __import__(module)
        except ImportError:
            pass  # the program's own import will say so
    gc.freeze()  # a child's collections would otherwise copy every page
    gc.enable()

    entry, argv = _fork_lanes(workspace).serve()
    module, _, function = entry.partition(":")
    getattr(sys.modules[module], function)(*argv)


def _fork_lanes(workspace: str) -> Lane:
    """Returns only in a new lane."""
    control = _socket.socket(fileno=wire.CONTROL_FD)
    lifeline, lifeline_writer = os.pipe()
    try:
        while True:
            _, (channel,) = wire.receive(control)
            if os.fork() == 0:
                break
            os.close(channel)
    except (EOFError, ConnectionError):
        os.close(lifeline_writer)
        _clean_up(workspace)
        os._exit(0)
    control.close()
    os.close(lifeline_writer)
    return Lane(channel, lifeline, workspace)


def _clean_up(workspace: str) -> None:
    try:
        while True:
            os.wait()
    except ChildProcessError:
        scratch.empty(workspace)
        os.rmdir(workspace)
