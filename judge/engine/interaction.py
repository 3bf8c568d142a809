"""Runs a program and a problem's interactor, each writing to the other."""

import contextlib
import math
import os
import threading
import time
from collections.abc import Callable, Iterator
from typing import BinaryIO, NamedTuple

from judge.jury import Conversation, Jury
from judge.languages.program import Program
from judge.sandbox.execution import Execution
from judge.sandbox.model import Limits

HOW_TO_FLUSH = (
    "Flush after every line that you print: `print(..., flush=True)` in Python, "
    "`cout << endl` or `fflush(stdout)` in C++."
)
PROGRAM_GRACE_SECONDS = 0.1  # after a rejection, for it to finish its stderr
INTERACTOR_GRACE_SECONDS = 3.0


class Interaction(NamedTuple):
    run: Execution
    conversation: Conversation | Exception  # the exception if the interactor broke


@contextlib.contextmanager
def interact(
    jury: Jury,
    program: Program,
    test_name: str,
    test_input: BinaryIO,
    limits: Limits,
    is_wanted: Callable[[], bool],
) -> Iterator[Interaction]:
    accounts: list[Conversation | Exception] = []
    deadlines = {"program": math.inf, "interactor": math.inf}

    def has_time(side: str) -> bool:
        return time.monotonic() < deadlines[side]

    def host_dialogue() -> None:
        files = [test_input, from_program, to_program]
        try:
            account = jury.interact(files, limits, lambda: has_time("interactor"), test_name)
            accounts.append(account)
        except Exception as error:
            accounts.append(error)
        deadlines["program"] = time.monotonic() + PROGRAM_GRACE_SECONDS
        if isinstance(accounts[0], Conversation) and accounts[0].was_cut_off:
            deadlines["program"] = math.inf  # its output has ended, and how it ends now matters

    with contextlib.ExitStack() as stack:
        from_program, program_out = map(stack.enter_context, _pipe())
        program_in, to_program = map(stack.enter_context, _pipe())
        interactor = threading.Thread(target=host_dialogue, daemon=True)
        interactor.start()
        try:
            run = stack.enter_context(
                program.run(
                    program_in, limits, lambda: is_wanted() and has_time("program"), program_out
                )
            )
        finally:
            deadlines["interactor"] = time.monotonic() + INTERACTOR_GRACE_SECONDS
            interactor.join()
        yield Interaction(run, accounts[0])


def _pipe() -> tuple[BinaryIO, BinaryIO]:
    reading, writing = os.pipe()
    return open(reading, "rb", buffering=0), open(writing, "wb", buffering=0)
