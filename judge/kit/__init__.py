"""What a problem's generators, validator and checker import. Needs only the standard library."""

from judge.kit.lines import InvalidInput, Lines
from judge.kit.reader import Reader, WrongAnswer
from judge.kit.tokens import is_close
from judge.kit.writing import join_lines

__all__ = ["InvalidInput", "Lines", "Reader", "WrongAnswer", "is_close", "join_lines"]
