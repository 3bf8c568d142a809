"""Makes strangers' text safe for a terminal, and colours the judge's own."""

import textwrap
from collections.abc import Iterable

import click

TEXT_WIDTH = 79


def printable(text: str) -> str:
    """Control and invisible characters are spelt out, so that they show and do nothing."""
    return "".join(
        character
        if character.isprintable() or character == "\n"
        else character.encode("unicode_escape").decode()
        for character in text.replace("\r\n", "\n")
    )


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def bold(text: str) -> str:
    return click.style(text, bold=True)


def dim(text: str) -> str:
    return click.style(text, dim=True)


def status(text: str, is_good: bool) -> str:
    return click.style(text, fg="green" if is_good else "red", bold=True)


def dialogue_lines(transcript: Iterable[str]) -> list[str]:
    speakers = {"<": "judge", ">": "you"}
    return [
        f"  {speakers[line[0]]:>5}: {printable(line[1:].strip())}"
        if line[:1] in speakers
        else f"  {printable(line)}"
        for line in transcript
    ]


def wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(
        text,
        TEXT_WIDTH,
        initial_indent=indent,
        subsequent_indent=indent,
        break_on_hyphens=False,
        break_long_words=False,
    )
