"""What a statement says that its Markdown could not."""

import re
from typing import NamedTuple


class TooTangled(Exception):
    """The text is past a limit, so none of it can be converted. The message names the limit."""


class Gap(NamedTuple):
    written: str  # a piece of the source, by which to find its line
    message: str

    def line_in(self, text: str) -> int | None:
        """Where it is first written, unless a macro or another file brought it."""
        words = map(re.escape, self.written[:100].split())
        found = re.search(r"\s*".join(words) + r"(?![a-zA-Z])", text)
        return text.count("\n", 0, found.start()) + 1 if found and self.written else None


class Gaps:
    def __init__(self) -> None:
        self.found: dict[Gap, None] = {}  # in order, and each once

    def add(self, written: str, fate: str) -> None:
        """`fate` ends a sentence whose subject is what was written."""
        shown = " ".join(written.split())
        shown = shown if len(shown) <= 60 else shown[:57] + "..."
        self.add_sentence(written, f"{shown} {fate}.")

    def add_sentence(self, written: str, message: str) -> None:
        self.found[Gap(written, message)] = None
