"""Makes strangers' text safe for a terminal, and colours the judge's own."""

import click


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
