"""Runs a program that reads and writes files of given names, in place of stdin and stdout."""

import contextlib
import os
import re
import stat
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from judge.core.running import Excess, Execution, Limits, NamedFiles
from judge.core.source import Source
from judge.core.streams import size_of
from judge.languages.directives import without_comments
from judge.storage.streams import save_as, sealed_stream

Start = Callable[[BinaryIO, Limits], contextlib.AbstractContextManager[Execution]]


@contextlib.contextmanager
def run_with_files(
    start: Start, source: Source, names: NamedFiles, folder: Path, stdin: BinaryIO, limits: Limits
) -> Iterator[Execution]:
    """`start` runs it in `folder`. The output file takes the place of the run's stdout."""
    room = limits.scratch_bytes + limits.output_bytes + size_of(stdin)
    with contextlib.ExitStack() as stack:
        if names.output:  # one that came with the program is no answer to this test
            (folder / names.output).unlink(missing_ok=True)
        if names.input:
            save_as(stdin, folder / names.input)
            stdin = stdin if names.are_optional else stack.enter_context(sealed_stream([]))
        stdin.seek(0)
        run = stack.enter_context(start(stdin, limits._replace(scratch_bytes=room)))
        faults = []
        is_named = any((names.input or "").encode() in code for _, code in source.files)
        if not (is_named or names.are_optional or run.outcome.succeeded):
            faults.append(f"The input is in the file {names.input}, and not on standard input.")
        if names.output and (written := _opened(folder / names.output)):
            run = run._replace(stdout=stack.enter_context(written))
            if size_of(written) > limits.output_bytes:
                run = run._replace(outcome=run.outcome._replace(excess=Excess.OUTPUT))
        elif names.output and run.outcome.succeeded and not names.are_optional:
            faults.append(_why_unwritten(names.output, folder, run))
        yield run._replace(file_fault=" ".join(faults))


def reopened_by(source: Source) -> NamedFiles | None:
    """Those of `freopen("input.txt", "r", stdin)`, which many write for their own machine."""

    def name_for(stream: bytes) -> str | None:
        pattern = rb'freopen\s*\(\s*"(\w[\w.-]{0,79})"\s*,\s*"\w+"\s*,\s*%s\b' % stream
        found = (re.search(pattern, without_comments(code)) for _, code in source.files)
        return next((it[1].decode() for it in found if it), None)

    names = NamedFiles(name_for(b"stdin"), name_for(b"stdout"), are_optional=True)
    return names if names.input or names.output else None


def _opened(path: Path) -> BinaryIO | None:
    """Only a plain file with no other name. The program has ended, so it cannot swap it now."""
    try:
        status = path.lstat()
        if not stat.S_ISREG(status.st_mode) or status.st_nlink > 1:
            return None
        return open(path, "rb", buffering=0)
    except OSError:
        return None


def _why_unwritten(name: str, folder: Path, run: Execution) -> str:
    if os.path.lexists(folder / name):
        return f"{name} must be a plain file that can be read, and not a link or a folder."
    if size_of(run.stdout):
        return f"The program printed its answer, but must write it to the file {name}."
    return f"The program wrote no file called {name}, where its answer must go."
