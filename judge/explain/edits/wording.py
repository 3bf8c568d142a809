"""Changes to quoted text, suggested by how an output differs from the expected one."""

import difflib
import re
from collections.abc import Iterable, Iterator, Sequence

from judge.explain.edits.edit import Clues, Edit, Kind, Page, Replacement, joined

PIECE = re.compile(r"[^\W\d]+|\d+(?:\.\d+)?|.", re.DOTALL)
# In C, and in Python's % operator, format() and f-strings.
FIELD = r"%[-+0#]*\d*(?:\.\d+)?[hlLz]*[a-zA-Z]|\{[^{}]*\}"
ESCAPES = {"\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r", '"': '\\"', "'": "\\'"}
COMPARED_CHARACTERS = 200
MOST_CHARACTERS = 24  # of text that is taken from an expected output


def text_edits(
    page: Page, literals: Sequence[tuple[int, int]], clues: Clues, theirs: Iterable[str]
) -> Iterator[Edit]:
    """`literals` are the spans between quotes, and `theirs` the reference's texts."""
    offers = list(dict.fromkeys(theirs))
    for old, new in _corrections(clues):
        edits = [
            page.edit(Kind.TEXT, 1.2, Replacement(start, end, corrected))
            for start, end in literals
            if (corrected := _corrected(page.text[start:end], old, new)) != page.text[start:end]
        ]
        yield from edits
        if len(edits) > 1:
            yield joined(edits, 1.5)
    for start, end in literals:
        text = page.text[start:end]
        for kind, rarity, new in _rewordings(text, offers, clues):
            yield page.edit(kind, rarity, Replacement(start, end, new))


def is_never_expected(text: str, clues: Clues) -> bool:
    """Whether it reads like a prompt or a label that the right output does not have."""
    words = re.findall(r"[^\W\d]{2,}", re.sub(rf"{FIELD}|\\.", " ", text))
    return any(
        any(word in got and word not in expected for word in words)
        for got, expected in clues.misprints
    )


def _rewordings(text: str, offers: list[str], clues: Clues) -> Iterator[tuple[Kind, float, str]]:
    fields = list(re.finditer(FIELD, text))
    for offer in offers:
        if len(re.findall(FIELD, offer)) == len(fields):
            likeness = difflib.SequenceMatcher(None, text.lower(), offer.lower()).ratio()
            yield Kind.FORMAT if fields else Kind.TEXT, 3.5 - 2 * likeness, offer
    for ending in "\\n", " ":
        if text.endswith(ending):
            yield Kind.TEXT, 3, text.removesuffix(ending)
            yield Kind.TEXT, 3, text.removesuffix(ending) + (" " if ending != " " else "\\n")
        else:
            yield Kind.TEXT, 2.5, text + ending
    if fields and is_never_expected(text, clues):
        ending = "\\n" if text.endswith("\\n") else ""
        yield Kind.TEXT, 1.5, " ".join(field[0] for field in fields) + ending
    for digits in decimal_places(clues):
        as_percent = re.sub(r"%\d*(?:\.\d+)?(l?)[fg]", rf"%.{digits}\1f", text)
        yield Kind.FORMAT, 1.5, re.sub(r":\.\d+[fg]\}", f":.{digits}f}}", as_percent)
    yield Kind.FORMAT, 2.5, re.sub(r"%\d?(l*d)", r"%02\1", text)


def decimal_places(clues: Clues) -> list[int]:
    fractions = (re.search(r"\d\.(\d+)", expected) for _, expected in clues.misprints)
    return sorted({10, *(len(found[1]) for found in fractions if found)})


def _corrections(clues: Clues) -> list[tuple[str, str]]:
    """Pairs of printed and expected wording. Numbers are results, and are never taken."""
    pairs = []
    for misprint in clues.misprints:
        got, expected = (PIECE.findall(text[:COMPARED_CHARACTERS]) for text in misprint)
        matcher = difflib.SequenceMatcher(None, got, expected, autojunk=False)
        for tag, start, end, their_start, their_end in matcher.get_opcodes():
            old, new = "".join(got[start:end]), "".join(expected[their_start:their_end])
            if tag == "equal" or re.search(r"\d", old + new) or len(new) > MOST_CHARACTERS:
                continue
            before, after = "".join(got[:start][-1:]), "".join(got[end:][:1])
            pairs += [(old, new), (before + old, before + new), (old + after, new + after)]
    return [(_escaped(old), _escaped(new)) for old, new in dict.fromkeys(pairs) if old]


def _escaped(text: str) -> str:
    return "".join(ESCAPES.get(character, character) for character in text)


def _corrected(text: str, old: str, new: str) -> str:
    """Fields and escapes stay whole."""
    pattern = rf"({re.escape(old)})|{FIELD}|\\."
    return re.sub(pattern, lambda found: new if found[1] else found[0], text)
