"""Runs a Python file in a fork of the launcher, as `python file.py` would."""

from __future__ import annotations

import atexit
import builtins
import gc
import marshal
import os
import sys
import time
from _frozen_importlib_external import SourceFileLoader

from judge.sandbox.linux.launcher.confine import libc

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

QUICK_EXIT_CPU_SECONDS = 0.02


def run(path: str, bytecode_path: str, import_folders: list[str], *arguments: str) -> NoReturn:
    with open(bytecode_path, "rb", buffering=0) as file:
        code = marshal.loads(file.read())
    del file
    launcher_main = sys.modules["__main__"]
    sys.modules["__main__"] = type(sys)("__main__")
    namespace = vars(sys.modules["__main__"])
    namespace.update(
        __loader__=SourceFileLoader("__main__", path),
        __builtins__=builtins,
        __file__=path,
        __cached__=None,
    )
    if "__annotations__" in vars(launcher_main):  # until Python 3.14
        namespace["__annotations__"] = {}
    sys.argv = [path, *arguments]
    sys.orig_argv = [sys.executable, *sys.argv]
    sys.path[:0] = import_folders
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()  # `random` reseeds itself after a fork
    _discount_launcher_frames()

    exit_code: str | int | None = None
    try:
        exec(code, namespace)
    except SystemExit as request:
        exit_code = request.code
    except BaseException as error:
        traceback = error.__traceback__.tb_next if error.__traceback__ else None
        sys.excepthook(type(error), error.with_traceback(traceback), traceback)
        exit_code = 1
    if exit_code is None or (isinstance(exit_code, int) and 0 <= exit_code < 256):
        _exit_quickly_if_safe(exit_code or 0)
    del namespace
    sys.exit(exit_code)


def _discount_launcher_frames() -> None:
    """Let the program recurse exactly as deep as if the launcher's calls were not below it."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    # The bootstrap, `main` and `run`. Python 3.11 also counts the call of `exec`.
    below = 3 if sys.version_info >= (3, 12) else 4

    def getrecursionlimit() -> int:
        return get_limit() - below

    def setrecursionlimit(limit: int, /) -> None:
        set_limit(limit + below if 0 < limit < 2**31 - below else limit)

    setrecursionlimit(get_limit())
    sys.getrecursionlimit = getrecursionlimit
    sys.setrecursionlimit = setrecursionlimit


def _exit_quickly_if_safe(status: int) -> None:
    """Skip the interpreter's shutdown, which costs more than a tiny test, if it has no work."""
    if time.process_time() > QUICK_EXIT_CPU_SECONDS or len(sys._current_frames()) > 1:
        return
    atexit._run_exitfuncs()
    kinds = set(map(type, gc.get_objects()))  # the program's own: the launcher's are frozen
    is_replaced = id(sys.stdout) != id(sys.__stdout__) or id(sys.stderr) != id(sys.__stderr__)
    if is_replaced or any(hasattr(kind, "__del__") for kind in kinds):
        return
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    except (OSError, ValueError, AttributeError):
        return
    libc.fflush(None)
    os._exit(status)
