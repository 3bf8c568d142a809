"""The reader that checkers are given."""

import re
from typing import NoReturn

from judge.kit.tokens import is_integer, likely_cause, parse_real, quoted

HUGE = 1e100  # squares and sums of accepted reals cannot overflow in a checker
MAX_DIGITS = 4000
TOKEN = re.compile(rb"\s*+(\S+)")


class WrongAnswer(Exception):
    """The output is wrong. The message is shown to the learner."""


class Reader:
    """Reads whitespace-separated values.

    Whatever is missing, malformed or out of range raises `fault`: WrongAnswer for the learner's
    output, and an ordinary error, so JE, for the problem's own files.
    """

    def __init__(
        self, data: bytes, fault: type[Exception] = WrongAnswer, only_line: int | None = None
    ) -> None:
        self._only_line = only_line  # its number, if the data is one line of a dialogue
        self._whole = "line" if only_line else "output"
        self._data = data
        self._fault = fault
        self._position = 0

    def word(self, name: str = "a word") -> str:
        return self._token(name).decode(errors="backslashreplace")

    def choice(self, *choices: str) -> str:
        name = " or ".join(f"'{choice}'" for choice in choices)
        token = self._token(name)
        if (word := token.decode(errors="replace")) not in choices:
            self._unexpected(token, name)
        return word

    def integer(
        self, low: int | None = None, high: int | None = None, name: str = "an integer"
    ) -> int:
        token = self._token(name)
        if not is_integer(token) or len(token) > MAX_DIGITS:
            self._unexpected(token, name)
        value = int(token)
        if low is not None and value < low:
            self._unexpected(token, f"{name} of at least {low}")
        if high is not None and value > high:
            self._unexpected(token, f"{name} of at most {high}")
        return value

    def real(self, low: float = -HUGE, high: float = HUGE, name: str = "a number") -> float:
        token = self._token(name)
        if (value := parse_real(token)) is None:
            self._unexpected(token, name)
        if not low <= value <= high:
            self._unexpected(token, f"{name} from {low:g} to {high:g}")
        return value

    def integers(
        self, count: int, low: int | None = None, high: int | None = None, name: str = "an integer"
    ) -> list[int]:
        return [self.integer(low, high, name) for _ in range(count)]

    def reals(
        self, count: int, low: float = -HUGE, high: float = HUGE, name: str = "a number"
    ) -> list[float]:
        run = re.compile(rb"(?:\s*+[-+.0-9eE]++(?!\S)){%d}+" % count)
        if count and (found := run.match(self._data, self._position)):
            try:
                values = list(map(float, found[0].split()))
            except ValueError:
                pass
            else:
                if low <= min(values) and max(values) <= high:
                    self._position = found.end()
                    return values
        return [self.real(low, high, name) for _ in range(count)]  # this finds the bad one

    def matrix(self, rows: int, columns: int, name: str = "a number") -> list[list[float]]:
        values = self.reals(rows * columns, name=name)
        return [values[row * columns : (row + 1) * columns] for row in range(rows)]

    def line(self, name: str = "a line") -> str:
        """From the next token to the end of its line."""
        token = self._token(name)
        start = self._position - len(token)
        self._position = self._line_end()
        return self._data[start : self._position].rstrip().decode(errors="backslashreplace")

    def at_end(self) -> bool:
        return not TOKEN.match(self._data, self._position)

    def end(self) -> None:
        if not self.at_end():
            self._unexpected(self._token(""), f"the end of the {self._whole}")

    def reject(self, message: str) -> NoReturn:
        raise self._fault(message)

    def _token(self, name: str) -> bytes:
        if not (found := TOKEN.match(self._data, self._position)):
            if self._only_line:
                self.reject(f"Line {self._only_line} ends early; expected {name}.")
            if not self._position:
                self.reject(f"Nothing was printed; expected {name}.")
            self.reject(f"The output ends after line {self._line_number()}; expected {name}.")
        self._position = found.end()
        return found[1]

    def _unexpected(self, token: bytes, wanted: str) -> NoReturn:
        line = self._data[self._data.rfind(b"\n", 0, self._position) + 1 : self._line_end()]
        cause = likely_cause(token, line)
        self.reject(f"Line {self._line_number()}: expected {wanted}, got {quoted(token)}.{cause}")

    def _line_number(self) -> int:
        return self._only_line or self._data.count(b"\n", 0, self._position) + 1

    def _line_end(self) -> int:
        end = self._data.find(b"\n", self._position)
        return end if end >= 0 else len(self._data)
