"""Where a driven program starts."""

from __future__ import annotations

import builtins
import contextlib
import io
import os
import sys
import time
import types
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn

from judge.entries.driver.definitions import Definitions, NoFunction
from judge.entries.driver.imports import Guard
from judge.kit.protocol import BAD_INPUT, NO_CALL, NO_VALUE, TIME_MARK
from judge.kit.values.reading import NotALiteral
from judge.kit.values.signature import Signature
from judge.kit.values.writing import NotAValue, write_value

MOST_PRINTED = 4 << 20  # bytes; the rest is dropped, since printing is never judged
OWN_FRAMES = 4


def run(
    path: str,
    function: str,
    allow: Sequence[str] | None,
    forbid: Sequence[str],
    tells_time: bool = True,
) -> None:
    """Calls the `function` with this signature, or without one runs the file as a whole."""
    module = types.ModuleType("solution" if function else "__main__")
    vars(module).update(__file__=path, __builtins__=builtins)
    sys.modules[module.__name__] = module
    sys.argv[0] = path
    sys.path.append(os.path.dirname(path))
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)
    if allow is not None or forbid:
        Guard(allow, forbid, os.path.dirname(path)).install(vars(module))
    with open(path, "rb") as file:
        source = file.read()
    if not function:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
        return
    result_fd = _divert_printing()
    definitions = Definitions(vars(module))
    try:
        _answer(Signature(function), source, definitions, result_fd, tells_time)
    except NoFunction as error:
        _end(NO_CALL, str(error))
    except BaseException as error:
        cause = definitions.cause_of(error)
        _stop_diverting()
        sys.__excepthook__(type(cause), cause, cause.__traceback__)
        _end(1)
    _end(0)


def _answer(
    signature: Signature, source: bytes, definitions: Definitions, result_fd: int, tells_time: bool
) -> None:
    with _own_time(tells_time):
        try:
            positional, by_name = signature.split(signature.arguments(sys.stdin.buffer.read()))
        except NotALiteral as error:
            _end(BAD_INPUT, f"The input cannot be read: {error}.")
        except ImportError:
            _end(NO_CALL, "The function is given arrays, but this Python has no numpy.")
        statements = definitions.choose(source, signature.name)
    definitions.run(statements)
    function = definitions.function(signature.name)
    try:
        result = function(*positional, **by_name)
    except SystemExit:
        _end(NO_CALL, f"{signature.name} ended the program. It must return its result.")
    except TypeError as error:
        if error.__traceback__ and error.__traceback__.tb_next:
            raise
        _end(NO_CALL, f"{error}. It must begin `{signature}:`.")
    if signature.returns_iterator and isinstance(result, Iterator):
        result = list(result)
    with _own_time(tells_time):
        output = open(result_fd, "wb")  # noqa: SIM115 (half a value is not to be flushed)
        try:
            write_value(result, output.write)
        except NotAValue as error:
            _end(NO_VALUE, f"The result cannot be compared, as it is or holds {error}.")
        output.write(b"\n")
        output.flush()


@contextlib.contextmanager
def _own_time(is_told: bool) -> Iterator[None]:
    started = time.process_time()
    yield
    if is_told:
        os.write(2, f"{TIME_MARK}{time.process_time() - started:.6f}\n".encode())


class _Printed(io.RawIOBase):
    room = MOST_PRINTED

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def write(self, content: Any) -> int:
        if self.room > 0:
            self.room -= os.write(2, content[: self.room])
        return len(content)


# Made once in a launcher, and not again in each of its forks.
PRINTED = io.TextIOWrapper(
    io.BufferedWriter(_Printed()), "utf-8", "backslashreplace", "\n", line_buffering=True
)


def _divert_printing() -> int:
    """Sends all that is printed to stderr. Returns a descriptor for what was stdout."""
    result_fd = os.dup(1)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = PRINTED
    return result_fd


def _stop_diverting() -> None:
    for stream in sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__:
        with contextlib.suppress(Exception):  # it may have been closed or replaced
            stream.flush()  # type: ignore[union-attr]
    sys.stdout = sys.stderr = sys.__stderr__


def _end(status: int, complaint: str = "") -> NoReturn:
    _stop_diverting()
    if complaint:
        os.write(2, f"\n{complaint}\n".encode(errors="backslashreplace"))
    os._exit(status)
