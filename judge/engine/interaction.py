"""Runs a program and a problem's interactor, each writing to the other."""

import contextlib
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import BinaryIO, NamedTuple

from msgspec.structs import replace

from judge.core.findings import BrokenProblem, Finding
from judge.core.problem import Convention, Test
from judge.core.rulings import Conversation, TestFiles, rule_on_dialogue
from judge.core.running import Execution, Limits
from judge.engine.jury import Jury
from judge.engine.pipes import Wiring
from judge.storage.streams import sealed_stream

PROGRAM_GRACE_SECONDS = 0.1  # after a rejection, for it to finish its stderr
REJECTION_GRACE_SECONDS = 0.1  # after a crash, for the interactor to read what came before it
FUNCTION_GRACE_SECONDS, INTERACTOR_GRACE_SECONDS = 3.0, 30.0  # to end, once the program has

# Takes the program's stdin, its stdout, and whether it is still wanted.
StartProgram = Callable[[BinaryIO, BinaryIO, Callable[[], bool]], AbstractContextManager[Execution]]


class Interaction(NamedTuple):
    run: Execution
    conversation: Conversation | Exception  # the exception if the interactor broke
    was_slowed: bool  # by being recorded


def answer_by_dialogue(jury: Jury, test: Test, test_input: BinaryIO) -> BinaryIO:
    """What the interactor writes for the checker when it talks to the reference."""
    reference, limits = jury.built_reference(), jury.reference_limits()
    assert jury.problem.interactor
    jury.build(jury.problem.interactor)  # the reference's clock must not run meanwhile

    def start(
        stdin: BinaryIO, stdout: BinaryIO, has_time: Callable[[], bool]
    ) -> AbstractContextManager[Execution]:
        return reference.run(stdin, limits, has_time, stdout)

    with jury.seats.taken() as core, sealed_stream([]) as no_answer:
        limits = limits._replace(core=core)
        files = TestFiles(test_input, no_answer)
        with interact(jury, start, test, files, limits, records=False) as (run, account, _):
            if isinstance(account, Exception):
                raise account
            if wrong := rule_on_dialogue(run, account, limits, reference.error_in).wrong:
                message = f"fails the dialogue of test {test.name}. {wrong.message} Mend it."
                raise BrokenProblem(Finding(jury.reference.file, None, message))
    return sealed_stream([account.for_checker])


@contextlib.contextmanager
def interact(
    jury: Jury, start: StartProgram, test: Test, files: TestFiles, limits: Limits, records: bool
) -> Iterator[Interaction]:
    assert jury.problem.interactor
    is_function = jury.problem.interactor.convention is Convention.KIT
    accounts: list[Conversation | Exception] = []
    deadlines = {"program": math.inf, "interactor": math.inf}

    def has_time(side: str) -> bool:
        return time.monotonic() < deadlines[side]

    def host_dialogue() -> None:
        try:
            streams = [*files, wiring.from_program, wiring.to_program]
            account = jury.interact(test, streams, limits, lambda: has_time("interactor"))
            accounts.append(account if is_function else replace(account, was_cut_off=wiring.is_cut))
        except Exception as error:
            accounts.append(error)
        # Otherwise how the program ends still matters.
        if isinstance(it := accounts[0], Exception) or (it.reason and not it.was_cut_off):
            deadlines["program"] = time.monotonic() + PROGRAM_GRACE_SECONDS
        wiring.interactor_has_ended()

    with contextlib.ExitStack() as stack:
        is_tapped = records and not is_function
        wiring = Wiring(stack, is_held=not is_function, is_tapped=is_tapped, core=limits.core)
        interactor = threading.Thread(target=host_dialogue, daemon=True)
        interactor.start()
        try:
            running = start(wiring.program_in, wiring.program_out, lambda: has_time("program"))
            run = stack.enter_context(running)
            if not run.outcome.succeeded and not is_function:
                interactor.join(REJECTION_GRACE_SECONDS)
        finally:
            grace = FUNCTION_GRACE_SECONDS if is_function else INTERACTOR_GRACE_SECONDS
            deadlines["interactor"] = time.monotonic() + grace
            wiring.program_has_ended()
            interactor.join()
        if isinstance(account := accounts[0], Conversation) and not is_function:
            account = replace(account, transcript=wiring.transcript())
        yield Interaction(run, account, wiring.has_slowed_the_program)
