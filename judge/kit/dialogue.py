"""What an interactor talks to the learner's program through."""

import contextlib
import time
from collections import deque
from typing import BinaryIO, NoReturn

from judge.kit.reader import Reader, WrongAnswer
from judge.kit.writing import join_lines

OPENING_LINES, CLOSING_LINES = 6, 12
LINE_WIDTH = 64


class Transcript:
    """The start and the end of what was said."""

    def __init__(self) -> None:
        self.said = 0
        self._opening: list[bytes] = []
        self._closing: deque[bytes] = deque(maxlen=CLOSING_LINES)

    def record(self, line: bytes) -> None:
        self.said += 1
        kept = line[:LINE_WIDTH] + b"..." if len(line) > LINE_WIDTH + 4 else line
        (self._opening if self.said <= OPENING_LINES else self._closing).append(kept)

    def lines(self) -> list[str]:
        skipped = self.said - len(self._opening) - len(self._closing)
        gap = [b"[%d lines left out]" % skipped] if skipped else []
        lines = [*self._opening, *gap, *self._closing]
        return [line.rstrip().decode(errors="backslashreplace") for line in lines]


class Dialogue:
    def __init__(self, from_program: BinaryIO, to_program: BinaryIO, output_limit: int) -> None:
        """`to_program` must have no buffer."""
        self._incoming = from_program
        self._outgoing = to_program
        self._room = output_limit
        self._lines_received = 0
        self._last_line = Reader(b"")
        self._transcript = Transcript()
        self._was_cut_off = False
        self._last_wait = 0.0

    def send(self, *values: object) -> None:
        """Send one line."""
        line = join_lines(values, decimals=12).encode()
        self._transcript.record(b"< " + line)
        with contextlib.suppress(OSError):  # a broken pipe, which the next `receive` will notice
            while line:
                line = line[self._outgoing.write(line) :]

    def receive(self) -> Reader:
        """The program's next line that is not blank. All of it must then be read."""
        self._last_line.end()
        if not (line := self._next_line()):
            self.reject("The program ended before the dialogue was over.")
        self._last_line = Reader(line, only_line=self._lines_received)
        return self._last_line

    def reject(self, message: str) -> NoReturn:
        raise WrongAnswer(message)

    def end(self) -> None:
        self._last_line.end()
        self._outgoing.close()
        if self._next_line():
            self.reject("The program went on printing after the dialogue was over.")

    def summary(self) -> dict[str, object]:
        return {
            "transcript": self._transcript.lines(),
            "was_cut_off": self._was_cut_off,
            "was_flooded": self._room < 0,
            "last_wait_seconds": self._last_wait,
        }

    def _next_line(self) -> bytes:
        started = time.monotonic()
        while True:
            line = self._incoming.readline(self._room + 1)
            self._room -= len(line)
            self._lines_received += 1
            if self._room < 0:
                self.reject("The program printed too much.")
            if not line.isspace():
                break
        self._last_wait = time.monotonic() - started
        self._was_cut_off = not line.endswith(b"\n")
        if line:
            self._transcript.record(b"> " + line)
        return line
