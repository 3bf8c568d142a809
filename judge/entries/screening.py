"""Runs many edited versions of a Python program on a few inputs, all in one process.

This is quick rather than exact: what it finds is judged again in the usual way. The request comes
on stdin and holds no answers. Each run gives one line of JSON.
"""

import _thread
import bisect
import builtins
import contextlib
import io
import json
import marshal
import os
import pickle
import signal
import sys
import threading
import time
import types
import warnings
from ast import parse
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from judge.entries.driver.definitions import Definitions
from judge.entries.driver.statements import FLAGS
from judge.kit.values.signature import Signature
from judge.kit.values.writing import write_value

OUT_OF_TIME = "out of time"
SHIFT_SECONDS = 0.5  # then it ends, so that a limit just above this catches what hangs
TICK_SECONDS, GRACE_SECONDS = 0.001, 0.05
Replacements = Sequence[tuple[int, int, str]]


class Request(NamedTuple):
    path: str
    function: str  # its signature, or nothing for a whole program
    files: tuple[str, str]  # that a whole program may open, in place of stdin and stdout
    text: str
    versions: list[Replacements]
    inputs: list[tuple[bytes, float, int]]  # each with the seconds and the output that it may take
    traces: bool


class OutOfTime(BaseException):
    pass


def screen() -> None:
    request = Request(*marshal.loads(sys.stdin.buffer.read()))
    results = os.dup(1)
    warnings.simplefilter("ignore")
    sys.path.append(os.path.dirname(request.path))
    sys.dont_write_bytecode = True
    host = _Function(request) if request.function else _Script(request)
    pieces, clock = _Pieces(request, host.name), _Clock()
    started = time.process_time()
    for replacements in request.versions:
        codes, is_endless = pieces.compiled(replacements), False
        for place, (_, seconds, room) in enumerate(request.inputs):
            if codes is None or is_endless:
                result: list[Any] = [OUT_OF_TIME if is_endless else "SyntaxError", "", 0, []]
            else:
                result = _run(request, host, codes, place, clock, seconds, room)
                is_endless = result[0] == OUT_OF_TIME and not request.traces
            os.write(results, json.dumps(result).encode() + b"\n")
        if time.process_time() - started > SHIFT_SECONDS:
            break
    os._exit(0)


def _run(
    request: Request,
    host: "_Function | _Script",
    codes: list[types.CodeType],
    place: int,
    clock: "_Clock",
    seconds: float,
    room: int,
) -> list[Any]:
    """How it ended, its output, its time, and the lines that it reached."""
    lines: set[int] = set()

    def trace(frame: types.FrameType, event: str, _: object) -> Any:
        if frame.f_code.co_filename != request.path:
            return None
        if event == "line":
            lines.add(frame.f_lineno)
        return trace

    ending, started = "", time.thread_time()
    with _fresh_module(request) as namespace:
        host.prepare(place)
        try:
            try:
                clock.deadline = time.process_time() + seconds, time.perf_counter() + seconds
                sys.settrace(trace if request.traces else None)
                host.run(codes, namespace)
            finally:
                clock.deadline = None
                sys.settrace(None)
        except OutOfTime:
            ending = OUT_OF_TIME
        except SystemExit as request_to_exit:
            ending = "SystemExit" if request_to_exit.code or request.function else ""
        except NameError as error:
            ending = f"NameError {error.name}"
        except BaseException as error:
            ending = type(error).__name__
        clock.deadline = None
        output = host.output(room).decode(errors="backslashreplace")
    return [ending, output, time.thread_time() - started, sorted(lines)]


@contextlib.contextmanager
def _fresh_module(request: Request) -> Iterator[dict[str, Any]]:
    """Afterwards, what programs commonly change is put back, and their own modules are dropped."""
    own_name = "solution" if request.function else "__main__"
    module = types.ModuleType(own_name)
    vars(module).update(__file__=request.path, __builtins__=builtins)
    earlier, depth = sys.modules.get(own_name, module), sys.getrecursionlimit()
    sys.modules[own_name] = module
    count = len(sys.modules)
    yield vars(module)
    sys.modules[own_name] = earlier
    sys.setrecursionlimit(depth)
    folder = os.path.dirname(request.path)
    for name in list(sys.modules)[count:] if len(sys.modules) > count else ():
        if str(getattr(sys.modules[name], "__file__", "")).startswith(folder):
            del sys.modules[name]


class _Clock:
    """Interrupts a run that is past its deadline. Windows has no timer signal, so a thread ticks."""

    def __init__(self) -> None:
        # By the processor and by the wall, since the first may count in coarse ticks.
        self.deadline: tuple[float, float] | None = None
        signal.signal(signal.SIGINT, self._interrupt)
        sys.setswitchinterval(TICK_SECONDS)
        _thread.start_new_thread(self._tick, ())

    def _overdue(self) -> float:
        if not (deadline := self.deadline):
            return 0
        return min(time.process_time() - deadline[0], time.perf_counter() - deadline[1])

    def _interrupt(self, *_: object) -> None:
        if self._overdue() > 0:
            raise OutOfTime

    def _tick(self) -> None:
        was_ignored = False
        while True:
            time.sleep(TICK_SECONDS)
            overdue = self._overdue()
            if overdue > GRACE_SECONDS and was_ignored:  # caught, or in another thread
                os._exit(1)
            if was_ignored := overdue > 0:
                _thread.interrupt_main()


class _Pieces:
    """The program in top-level statements, so that only those with an edit are compiled again."""

    def __init__(self, request: Request, function: str) -> None:
        self._text, self._path = request.text, request.path
        tree = parse(request.text)
        run = tree.body
        if function:
            chooser = Definitions({"__file__": request.path})
            run = [it.node for it in chooser.choose(request.text.encode(), function)]
        offsets = [0]
        for line in io.StringIO(request.text, newline=""):
            offsets.append(offsets[-1] + len(line))
        firsts = [
            min(it.lineno for it in (node, *getattr(node, "decorator_list", ())))
            for node in tree.body
            if node.col_offset == 0
        ]
        self._lines = [1, *firsts[1:]]
        self._starts = [*(offsets[line - 1] for line in self._lines), len(request.text)]
        wanted = {self._piece_at(offsets[node.lineno - 1]) for node in run}
        self._codes = {it: self._compile(it, it, ()) for it in sorted(wanted)}

    def compiled(self, replacements: Replacements) -> list[types.CodeType] | None:
        if not replacements:
            return list(self._codes.values())
        first = self._piece_at(replacements[0][0])
        last = self._piece_at(max(replacements[-1][0], replacements[-1][1] - 1))
        # An edit may have joined its statement to the one before.
        for start in dict.fromkeys((first, max(0, first - 1))):
            with contextlib.suppress(SyntaxError, ValueError):
                edited = self._compile(start, last, replacements)
                before = [code for it, code in self._codes.items() if it < start]
                return [*before, edited, *(code for it, code in self._codes.items() if it > last)]
        return None

    def _piece_at(self, offset: int) -> int:
        return min(bisect.bisect_right(self._starts, offset), len(self._lines)) - 1

    def _compile(self, first: int, last: int, replacements: Replacements) -> types.CodeType:
        parts, done = ["\n" * (self._lines[first] - 1)], self._starts[first]
        for start, end, new in replacements:
            parts += self._text[done:start], new
            done = end
        parts.append(self._text[done : self._starts[last + 1]])
        code: types.CodeType = compile("".join(parts), self._path, "exec", FLAGS, dont_inherit=True)
        return code


class _Function:
    def __init__(self, request: Request) -> None:
        self._signature = Signature(request.function)
        self.name = self._signature.name
        # Each call gets a copy of its own.
        self._calls = [
            pickle.dumps(self._signature.split(self._signature.arguments(text)))
            for text, _, _ in request.inputs
        ]
        sys.stdout = sys.stderr = open(os.devnull, "w")  # noqa: SIM115
        os.dup2(sys.stdout.fileno(), 1)

    def prepare(self, place: int) -> None:
        self._positional, self._by_name = pickle.loads(self._calls[place])
        self._written: list[bytes] = []

    def run(self, codes: list[types.CodeType], namespace: dict[str, Any]) -> None:
        for code in codes:
            with contextlib.suppress(Exception, SystemExit):  # as the driver goes on, too
                exec(code, namespace)
        function: Callable[..., Any] = Definitions(namespace).function(self.name)
        result = function(*self._positional, **self._by_name)
        if self._signature.returns_iterator and isinstance(result, Iterator):
            result = list(result)
        write_value(result, self._written.append)

    def output(self, room: int) -> bytes:
        return b"".join(self._written)[:room] + b"\n"


class _Script:
    """Its input and output are real files, since programs reach them in many ways."""

    name = ""

    def __init__(self, request: Request) -> None:
        self._inputs = [text for text, _, _ in request.inputs]
        self._stdin, self._stdout = (open(it, "w+b", buffering=0) for it in request.files)  # noqa: SIM115
        self._loaded = -1
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
        sys.argv = [request.path]

    def prepare(self, place: int) -> None:
        if place != self._loaded:
            self._stdin.seek(0)
            self._stdin.write(self._inputs[place])
            self._stdin.truncate()
            self._loaded = place
        self._stdout.truncate(0)
        for fd, file in enumerate((self._stdin, self._stdout)):
            file.seek(0)
            os.dup2(file.fileno(), fd)
        sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
        sys.stdout = self._printed = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115

    def run(self, codes: list[types.CodeType], namespace: dict[str, Any]) -> None:
        try:
            for code in codes:
                exec(code, namespace)
            for thread in threading.enumerate():
                if thread is not threading.current_thread() and not thread.daemon:
                    thread.join()
        finally:
            with contextlib.suppress(Exception):  # it may have been closed or replaced
                sys.stdout.flush()
            namespace.clear()  # which closes its files while they are still the right ones

    def output(self, room: int) -> bytes:
        with contextlib.suppress(OSError, ValueError):
            self._printed.close()
        self._stdout.seek(0)
        return self._stdout.read(room)
