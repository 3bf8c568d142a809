"""A finished run together with what it printed."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import BinaryIO

from judge.core.running import Access, Command, Execution, Limits, Runner
from judge.core.streams import text_of
from judge.storage.streams import new_stream

STDERR_BYTES_KEPT = 1 << 18


@contextlib.contextmanager
def capture(
    runner: Runner,
    command: Command,
    access: Access,
    limits: Limits,
    inputs: Sequence[BinaryIO] = (),
    is_wanted: Callable[[], bool] = lambda: True,
    pipe_out: BinaryIO | None = None,
) -> Iterator[Execution]:
    """Run a command. The first of `inputs` is its stdin, and the rest are descriptors 3 and up."""
    with new_stream() as stdout:
        with new_stream() as stderr, contextlib.ExitStack() as stack:
            stdin, *extra = inputs or [stack.enter_context(new_stream())]
            files = [stdin, pipe_out or stdout, stderr, *extra]
            outcome = runner.run(command, access, limits, files, is_wanted)
            message = text_of(stderr, STDERR_BYTES_KEPT)
        yield Execution(outcome, stdout, message)
