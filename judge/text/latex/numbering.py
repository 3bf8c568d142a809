"""LaTeX's counters, the labels of list items, and what each \\label stands for."""

import re
from collections import Counter
from string import ascii_lowercase
from typing import NamedTuple

ITEM_COUNTERS = ("enumi", "enumii", "enumiii", "enumiv")
ITEM_FORMS = (r"\arabic*.", r"(\alph*)", r"\roman*.", r"\Alph*.")
SHORT_FORMS = (("1", "arabic"), ("a", "alph"), ("A", "Alph"), ("i", "roman"), ("I", "Roman"))
ROMAN = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"))


class Target(NamedTuple):
    kind: str  # such as "figure"
    name: str  # its number, or a section's title, since pages do not number those

    def cited(self, command: str) -> str:
        if command == "eqref":
            return f"({self.name})"
        return self.name if command in ("ref", "nameref") else f"{self.kind.title()} {self.name}"


class Numbering:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.current: Target | None = None
        self.labels: dict[str, Target] = {}

    def step(self, kind: str) -> str:
        self.counts[kind] += 1
        self.counts[f"sub{kind}"] = 0
        self.current = Target(kind, str(self.counts[kind]))
        return self.current.name

    def step_part(self, kind: str) -> str:
        """The letter of a subfigure. The figure's own caption comes after its parts."""
        self.counts[f"sub{kind}"] += 1
        letter = _written(self.counts[f"sub{kind}"], "alph")
        self.current = Target(kind, f"{self.counts[kind] + 1}{letter}")
        return letter

    def step_item(self, counter: str, form: str) -> str:
        self.counts[counter] += 1
        number = self.counts[counter]
        label = re.sub(r"\\([a-zA-Z]+)\*", lambda style: _written(number, style[1]), form)
        label = re.sub(r"\\[a-zA-Z]+ ?|[{}$]", "", label).replace("~", " ")
        self.current = Target("item", label.removesuffix("."))
        return label

    def label(self, key: str) -> None:
        if self.current:
            self.labels[key] = self.current


def item_form(options: str, depth: int) -> str:
    """From enumitem's `label=(\\alph*)`, or the enumerate package's `(a)`."""
    if given := re.search(r"label\s*=\s*((?:\{[^{}]*\}|[^,])*)", options):
        return given[1].strip()
    short = re.search(r"(?<![a-zA-Z\\])[1aAiI](?![a-zA-Z])", first := options.partition(",")[0])
    if not short or "=" in first:
        return ITEM_FORMS[depth]
    return f"{first[: short.start()]}\\{dict(SHORT_FORMS)[short[0]]}*{first[short.end() :]}"


def _written(number: int, style: str) -> str:
    if style.lower() == "alph" and 1 <= number <= len(ascii_lowercase):
        text = ascii_lowercase[number - 1]
    elif style.lower() == "roman" and 1 <= number < 400:
        text = ""
        for value, letters in (*ROMAN, (1, "i")):
            count, number = divmod(number, value)
            text += letters * count
    else:
        return str(number)
    return text.upper() if style[0].isupper() else text
