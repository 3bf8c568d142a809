"""Runs an ordinary generator, which prints one input, many times over with its draws recorded."""

import atexit
import builtins
import contextlib
import os
import random
import sys
from random import Random
from typing import Any

from judge.kit.exploring import Case, Recorder, fresh_cases, smaller_cases

SEEDS = 1 << 31
STDOUT = 1
PRINTED = ".printed"


class Redirected(Random):
    """Stands in for every generator of `random`. All draw from the one source of their run."""

    source: Any
    tapes: dict[str, list[tuple[int, int]]]

    def seed(self, a: object = None, version: int = 2) -> None:
        """A seed that is used twice gives the same values twice, as the script may expect."""
        self.setstate(([] if a is None else self.tapes.setdefault(repr(a), []), 0))

    def getstate(self) -> tuple[Any, ...]:
        return self._tape, self._place

    def setstate(self, state: tuple[Any, ...]) -> None:
        self._tape, self._place = state
        self.gauss_next = None

    def _randbelow(self, bound: int) -> int:
        tape, place = self._tape, self._place
        self._place += 1
        if place < len(tape) and tape[place][0] == bound:
            return int(tape[place][1])
        value: int = self.source._randbelow(bound)
        tape.append((bound, value))
        return value

    random = Recorder.random
    getrandbits = Recorder.getrandbits


class Script:
    def __init__(self, path: str) -> None:
        self._path = path
        self._folder = os.path.dirname(path)
        with open(path, "rb") as file:
            self._code = compile(file.read(), path, "exec", dont_inherit=True)
        self._printed = open(PRINTED, "w+b", buffering=0)  # noqa: SIM115
        self._functions = [name for name in random.__all__ if name.islower()]
        sys.path.insert(0, self._folder)
        sys.dont_write_bytecode = True

    def fresh_cases(self, rng: Random, count: int) -> list[Case]:
        """A case's draws start with the seed that the script was given."""
        seeds: dict[str, int] = {}

        def generate(source: Random) -> str:
            seed = rng.randrange(1, SEEDS)
            text = self._run(source, seed)
            seeds[text] = seed
            return text

        cases = dict(fresh_cases(generate, rng, count))
        return [(text, [seeds[text], *draws] if draws else []) for text, draws in cases.items()]

    def smaller_cases(
        self, rng: Random, count: int, draws: list[int], seen: set[int]
    ) -> list[Case]:
        seed, *drawn = draws
        cases = smaller_cases(lambda source: self._run(source, seed), rng, count, drawn, seen)
        return [(text, [seed, *made_by]) for text, made_by in cases]

    def _run(self, source: Random, seed: int) -> str:
        self._redirect_random(source, seed)
        sys.argv = [self._path, str(seed)]
        known_modules = set(sys.modules)
        self._printed.seek(0)
        self._printed.truncate()
        result = os.dup(STDOUT)
        os.dup2(self._printed.fileno(), STDOUT)  # scripts that print fast go round sys.stdout
        try:
            with open(STDOUT, "w", encoding="utf-8", newline="\n", closefd=False) as stdout:
                sys.stdout = stdout
                self._execute()
        finally:
            sys.stdout = sys.stderr
            os.dup2(result, STDOUT)
            os.close(result)
            self._forget_own_modules(sys.modules.keys() - known_modules)
        self._printed.seek(0)
        return self._printed.read().decode(errors="replace")

    def _execute(self) -> None:
        namespace = {"__name__": "__main__", "__file__": self._path, "__builtins__": builtins}
        try:
            exec(self._code, namespace)
        except SystemExit as request:
            if request.code:
                raise RuntimeError(f"it called exit({request.code!r})") from None
        finally:
            _end_as_python_would(namespace)

    def _redirect_random(self, source: Random, seed: int) -> None:
        kind = type("Random", (Redirected,), {"source": source, "tapes": {}})
        shared = kind()
        vars(random).update({name: getattr(shared, name) for name in self._functions})
        vars(random).update(Random=kind, SystemRandom=kind)
        if numpy_random := sys.modules.get("numpy.random"):
            numpy_random.seed(seed)

    def _forget_own_modules(self, imported: set[str]) -> None:
        """They would hold on to this run's `random`, and to whatever state they have."""
        for name in imported:
            if (getattr(sys.modules[name], "__file__", None) or "").startswith(self._folder):
                del sys.modules[name]


def _end_as_python_would(namespace: dict[str, Any]) -> None:
    """Threads finish, exit handlers run, and files that the script opened are flushed."""
    if threading := sys.modules.get("threading"):
        for thread in threading.enumerate():
            if thread is not threading.current_thread() and not thread.daemon:
                thread.join()
    atexit._run_exitfuncs()
    with contextlib.suppress(ValueError, OSError):  # it has closed its output
        sys.stdout.flush()
    namespace.clear()
