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


def closest(typed: str, known: Iterable[str]) -> str | None:
    import difflib

    by_lower_case = {word.lower(): word for word in known}
    matches = difflib.get_close_matches(typed.lower(), by_lower_case, n=1)
    return by_lower_case[matches[0]] if matches else None


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """A question naming the closest known word, with a leading space; empty if none is close."""
    word = closest(typed, known)
    return f" Did you mean '{word}'?" if word else ""
