"""The pipes between a program and an interactor."""

import contextlib
import os
import sys
import threading
from typing import BinaryIO

from judge.kit.dialogue import Transcript
from judge.storage.streams import new_pipe

USUAL_PIPE_BYTES = 1 << 16
LARGE_PIPE_BYTES = 1 << 20  # as in contests, where interactors count on it
CHUNK_BYTES = 1 << 16
HARMLESS_LINES = 10_000  # to relay: they cost the program about 10 ms


class Wiring:
    """Each side's ends are given away when it starts.

    With `is_held` the judge keeps copies. Then neither side sees the other's end before the judge
    has, so it is certain who ended first, and a stranger's interactor never gets SIGPIPE.
    With `is_tapped` all that is said passes through the judge, on the `core` that the two share.
    """

    def __init__(
        self, stack: contextlib.ExitStack, is_held: bool, is_tapped: bool, core: int | None
    ) -> None:
        self._stack = stack
        self._core = core
        self._transcript = Transcript()
        self._taps: list[threading.Thread] = []
        self.is_cut = False  # the interactor has been shown the end of the program's output
        self.from_program, self.program_out = self._pipe(is_large=is_held)
        self.program_in, self.to_program = self._pipe(is_large=is_held)
        if is_tapped:
            self.from_program = self._tapped(self.from_program, b"> ")
            self.program_in = self._tapped(self.program_in, b"< ")
        ends = self.program_out, self.program_in, self.to_program, self.from_program
        self._held = [self._opened(os.dup(end.fileno()), end.mode) for end in ends if is_held]

    @property
    def has_slowed_the_program(self) -> bool:
        return self._transcript.said > HARMLESS_LINES

    def program_has_ended(self) -> None:
        """Returns once the interactor has stopped writing."""
        self.is_cut = True
        for end in self.program_out, self.program_in, *self._held[:1]:
            end.close()
        while self._held and self._held[1].read(CHUNK_BYTES):
            pass

    def interactor_has_ended(self) -> None:
        for end in self.to_program, self.from_program, *self._held[2:3]:
            end.close()

    def transcript(self) -> tuple[str, ...]:
        """Once both have ended."""
        for end in self._held:
            end.close()
        for tap in self._taps:
            tap.join()
        return tuple(self._transcript.lines())

    def _pipe(self, is_large: bool) -> tuple[BinaryIO, BinaryIO]:
        reading, writing = new_pipe(LARGE_PIPE_BYTES if is_large else USUAL_PIPE_BYTES)
        return self._opened(reading, "rb"), self._opened(writing, "wb")

    def _opened(self, fd: int, mode: str) -> BinaryIO:
        return self._stack.enter_context(open(fd, mode, buffering=0))  # type: ignore[return-value]

    def _tapped(self, source: BinaryIO, speaker: bytes) -> BinaryIO:
        reading, writing = self._pipe(is_large=True)

        def relay() -> None:
            if sys.platform == "linux" and self._core is not None:
                os.sched_setaffinity(0, [self._core])  # of this thread alone
            unfinished = b""
            with writing, contextlib.suppress(OSError, ValueError):
                while chunk := source.read(CHUNK_BYTES):
                    *lines, unfinished = (unfinished[:CHUNK_BYTES] + chunk).split(b"\n")
                    for line in filter(bytes.strip, lines):
                        self._transcript.record(speaker + line)
                    writing.write(chunk)

        self._taps.append(threading.Thread(target=relay, daemon=True))
        self._taps[-1].start()
        return reading
