"""Calls one of a problem's own functions, in a process of its own.

The result goes to stdout, and anything that the problem's code prints goes to stderr. The exit
status is DONE, or REFUSED with the reason as the result. Neither is 0, which a stray exit gives.
A `signature` is that of a function problem, and otherwise empty.
"""

import contextlib
import json
import os
import random
import sys
from collections.abc import Iterator
from typing import Any, NoReturn

from judge.entries.generator_script import Script
from judge.entries.loading import function_in
from judge.kit import tasks
from judge.kit.dialogue import Dialogue
from judge.kit.exploring import fresh_cases, smaller_cases
from judge.kit.protocol import DONE, REFUSED

OUTPUT_FD, ANSWER_FD = 3, 4
FROM_PROGRAM_FD, TO_PROGRAM_FD = 3, 4


def generate(
    path: str, name: str, args: dict[str, Any], typed: dict[str, str], seed: str, signature: str
) -> None:
    with _task():
        generator = tasks.bound_generator(function_in(path, name), name, args, typed, signature)
        _finish(DONE, generator(random.Random(seed)))


def propose(
    path: str,
    name: str,
    args: dict[str, Any],
    typed: dict[str, str],
    seed: str,
    count: int,
    signature: str,
) -> None:
    """Reads null, or a failing input's draws and the inputs seen so far. Writes a list of cases."""
    with _task():
        generator = tasks.bound_generator(function_in(path, name), name, args, typed, signature)
        rng = random.Random(seed)
        if request := json.loads(_content(0)):
            draws, seen = request
            _finish(DONE, json.dumps(smaller_cases(generator, rng, count, draws, set(seen))))
        _finish(DONE, json.dumps(fresh_cases(generator, rng, count)))


def propose_by_script(path: str, seed: str, count: int) -> None:
    """Like `propose`, for a generator that prints one input each time that it is run."""
    with _task(), open(0, "rb", closefd=False) as stdin:
        request, script, rng = json.load(stdin), Script(path), random.Random(seed)
        if request:
            draws, seen = request
            _finish(DONE, json.dumps(script.smaller_cases(rng, count, draws, set(seen))))
        _finish(DONE, json.dumps(script.fresh_cases(rng, count)))


def validate(path: str, signature: str, group: str) -> None:
    with _task():
        text = _content(0).decode(errors="surrogateescape")
        _finish_with(tasks.why_invalid(function_in(path, "validate"), text, signature, group))


def validate_each(path: str, signature: str) -> None:
    with _task():
        validator, texts = function_in(path, "validate"), json.loads(_content(0))
        reasons = [tasks.why_invalid(validator, text, signature) for text in texts]
        _finish(DONE, json.dumps(reasons))


def check(path: str, tolerance: float | None, signature: str) -> None:
    with _task():
        checker = function_in(path, "check")
        test_input, output, answer = _content(0), _content(OUTPUT_FD), _content(ANSWER_FD)
        _finish_with(tasks.why_wrong(checker, tolerance, test_input, output, answer, signature))


def interact(path: str, output_limit: int) -> None:
    """The result is JSON, whether or not the program was right."""
    with (
        _task(),
        open(FROM_PROGRAM_FD, "rb") as from_program,
        open(TO_PROGRAM_FD, "wb", buffering=0) as to_program,
    ):
        program = Dialogue(from_program, to_program, output_limit)
        reason = tasks.why_rejected(function_in(path, "interact"), _content(0), program)
        _finish(DONE, json.dumps({"reason": reason, **program.summary()}))


def draw(path: str, signature: str) -> None:
    """Reads an input and some outputs. Writes each one's pixels, or null."""
    with _task():
        picture = function_in(path, "picture")
        test_input, outputs = json.loads(_content(0))
        drawn = [
            tasks.pixels(picture, test_input.encode(), it.encode(), signature) for it in outputs
        ]
        _finish(DONE, json.dumps(drawn, allow_nan=False))


@contextlib.contextmanager
def _task() -> Iterator[None]:
    sys.stdout = sys.stderr
    try:
        yield
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__)
        _finish(1, "")


def _content(fd: int) -> bytes:
    with open(fd, "rb", buffering=0) as file:
        return file.read()


def _finish_with(refusal: str | None) -> NoReturn:
    _finish(REFUSED if refusal else DONE, refusal or "")


def _finish(status: int, result: str) -> NoReturn:
    with open(1, "wb") as stdout:
        stdout.write(result.encode(errors="backslashreplace"))
    sys.stderr.flush()
    os._exit(status)
