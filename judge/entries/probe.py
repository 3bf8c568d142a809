"""Watches a Python program from inside its process, and reports on stderr what it sees."""

import _thread
import ast
import contextlib
import json
import os
import reprlib
import signal
import sys
import threading
import time
import traceback
from collections import Counter
from types import FrameType, TracebackType
from typing import Any

from judge.kit.protocol import PROBE_MARK

WATCHED_SECONDS = 0.25
MOST_VALUES = 5


def watch(path: str, patience_seconds: float) -> None:
    """Called before the file runs. Its lines are timed once it has run for so long."""
    probe = Probe(path)
    with open(path, "rb") as file:
        if b"numpy" in file.read() or "numpy" in sys.modules:
            with contextlib.suppress(ImportError):
                import numpy

                numpy.seterrcall(probe.note_numpy_error)
                numpy.seterr(divide="call", invalid="call", over="call")
    sys.excepthook = sys.__excepthook__ = probe.note_crash
    signal.signal(signal.SIGINT, probe.start_timing)
    threading.Thread(target=_interrupt_after, args=[patience_seconds], daemon=True).start()


def _interrupt_after(cpu_seconds: float) -> None:
    while time.process_time() < cpu_seconds:
        time.sleep(0.02)
    _thread.interrupt_main()


def _report(**facts: object) -> None:
    os.write(2, f"\n{PROBE_MARK}{json.dumps(facts)}\n".encode())


class Probe:
    def __init__(self, path: str) -> None:
        self._path = path
        self._has_numpy_error = False
        self._seconds: dict[int, float] = {}  # by line
        self._calls: Counter[tuple[int, tuple[object, ...]]] = Counter()
        self._line = 0
        self._since = self._until = 0.0

    def note_numpy_error(self, what: str, flag: int) -> None:
        if self._has_numpy_error:
            return
        frames = [it for it, _ in traceback.walk_stack(sys._getframe()) if self._is_own(it)]
        if frames:
            self._has_numpy_error = True
            line = frames[0].f_lineno
            _report(numpy_error=what, line=line, values=self._values(frames[0], line))

    def note_crash(self, kind: object, error: object, trace: TracebackType | None) -> None:
        own = [it for it in traceback.walk_tb(trace) if self._is_own(it[0])]
        if own:
            frame, line = own[-1]
            calls = [_call_of(frame) for frame, _ in own[-200:]]
            repeats = calls[-1] is not None and calls.count(calls[-1]) > 2
            _report(crashed=True, line=line, values=self._values(frame, line), repeats=repeats)

    def start_timing(self, number: int, frame: FrameType | None) -> None:
        """From now on, every line of the learner's is timed."""
        self._since = time.perf_counter()
        self._until = time.process_time() + WATCHED_SECONDS
        for outer, line in traceback.walk_stack(frame):
            if self._is_own(outer):
                outer.f_trace = self._trace
                self._line = self._line or line
        sys.settrace(self._trace)

    def _trace(self, frame: FrameType, event: str, value: object) -> Any:
        if not self._is_own(frame):
            return None
        spent = time.perf_counter() - self._since
        self._seconds[self._line] = self._seconds.get(self._line, 0) + spent
        self._line = frame.f_lineno
        if event == "return" and frame.f_back and self._is_own(frame.f_back):
            self._line = frame.f_back.f_lineno
        if event == "call" and (call := _call_of(frame)):
            self._calls[call] += 1
        if time.process_time() > self._until:
            self._finish()
        self._since = time.perf_counter()
        return self._trace

    def _finish(self) -> None:
        seconds, line = max((seconds, line) for line, seconds in self._seconds.items())
        repeated = [call for call, count in self._calls.most_common(1) if count > 50]
        is_wasteful = repeated and self._calls.total() > 20 * len(self._calls)
        _report(
            line=line,
            share=seconds / sum(self._seconds.values()),
            lines=sorted(self._seconds),
            repeated_function=repeated[0][0] if is_wasteful else None,
        )
        os._exit(0)

    def _is_own(self, frame: FrameType) -> bool:
        return frame.f_code.co_filename == self._path

    def _values(self, frame: FrameType, line: int) -> dict[str, str]:
        """Of the variables that the line names."""
        with open(self._path, "rb") as file:
            nodes = ast.walk(ast.parse(file.read()))
        names = [it for it in nodes if isinstance(it, ast.Name) and it.lineno == line]
        variables, values = {**frame.f_globals, **frame.f_locals}, {}
        for name in sorted(names, key=lambda name: name.col_offset):
            value = variables.get(name.id, sys)
            if not callable(value) and not isinstance(value, type(sys)):
                with contextlib.suppress(Exception):
                    values[name.id] = _described(value)
        return dict(list(values.items())[:MOST_VALUES])


def _call_of(frame: FrameType) -> tuple[int, tuple[object, ...]] | None:
    """The function's line and its arguments, if those are numbers, text or the same objects."""
    code = frame.f_code
    if code.co_name.startswith("<") or not code.co_argcount:
        return None
    values = [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]
    return code.co_firstlineno, tuple(map(_identity, values))


def _identity(value: Any) -> object:
    if isinstance(value, int | float | str):
        return value
    return id(value), len(value) if isinstance(value, list | tuple) else 0


def _described(value: Any) -> str:
    if shape := getattr(value, "shape", None):
        return f"has shape {shape}"
    text = reprlib.repr(value.item() if hasattr(value, "dtype") else value)
    if isinstance(value, list | tuple | str | dict | set) and ("..." in text or len(text) > 40):
        return f"has length {len(value)}"
    return f"is {text[:40]}"
