"""What a problem's own programs import. Needs only the standard library."""

from judge.kit import draw
from judge.kit.dialogue import Dialogue
from judge.kit.lines import InvalidInput, Lines
from judge.kit.reader import Reader, WrongAnswer
from judge.kit.tokens import is_close, quoted
from judge.kit.writing import join_lines

__all__ = [
    "Dialogue",
    "InvalidInput",
    "Lines",
    "Reader",
    "WrongAnswer",
    "draw",
    "is_close",
    "join_lines",
    "quoted",
]
