"""The edit that was found for an attempt, as the lines that go and the lines that come."""

import difflib

import click

from judge.core.cells import place_of
from judge.core.source import Source
from judge.storage.sources import as_utf8
from judge.terminal.text import bold, dim, one_line, printable

CONTEXT_LINES = 2


def mend_as_text(source: Source, mended: str) -> str:
    old, new = _lines(as_utf8(source.content).decode()), _lines(mended)
    shown = [f"With this edit, {one_line(source.name)} passes every test."]
    matcher = difflib.SequenceMatcher(None, old, new, autojunk=False)
    for group in matcher.get_grouped_opcodes(CONTEXT_LINES):
        first = next(
            start + 1 if start < end else start for tag, start, end, *_ in group if tag != "equal"
        )
        shown += "", bold(place_of(source.content, max(1, first)).capitalize())
        for tag, start, end, new_start, new_end in group:
            if tag == "equal":
                shown += (dim(f"  {line}") for line in old[start:end])
            else:
                shown += (click.style(f"- {line}", fg="red") for line in old[start:end])
                shown += (click.style(f"+ {line}", fg="green") for line in new[new_start:new_end])
    return "\n".join(shown)


def _lines(text: str) -> list[str]:
    return printable(text.expandtabs(4)).rstrip("\n").split("\n")
