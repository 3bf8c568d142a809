"""Errors that people are meant to read. Each says its cause and its remedy."""

from collections.abc import Iterable


class JudgeError(Exception):
    """The judge cannot do its job on this machine."""

    exit_status = 3


class UsageError(JudgeError):
    """The request is wrong, or names a file or tool that is missing."""

    exit_status = 2


class ProblemError(JudgeError):
    """A problem's own files are at fault."""


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """A question naming the closest known word, with a leading space; empty if none is close."""
    import difflib

    by_lower_case = {word.lower(): word for word in known}
    closest = difflib.get_close_matches(typed.lower(), by_lower_case, n=1)
    return f" Did you mean '{by_lower_case[closest[0]]}'?" if closest else ""
