"""The ways in which one name gets written."""

import re
import unicodedata

MOST_WORDS = 8


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())


def tidy(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip() or name


def without_zip(name: str) -> str:
    return name[:-4] if name[-4:].lower() == ".zip" else name


def words_of(name: str) -> list[str]:
    """Canvas's lastfirst keeps the letters, marks and digits of any script, and so does this."""
    kept = (char if unicodedata.category(char)[0] in "LMN" else " " for char in fold(name))
    return "".join(kept).split()


def spellings(name: str) -> set[str]:
    """Without punctuation, and with any word first. Numbers stay apart: 1-2 is not 12."""
    words = re.sub(r"(?<=\d) (?=\d)", ".", " ".join(words_of(name))).split()
    turns = {"".join(words[turn:] + words[:turn]) for turn in range(min(len(words), MOST_WORDS))}
    return turns | {" ".join(sorted(words))} if words else {name}


def plain_spellings(name: str) -> set[str]:
    """Without accents either."""
    return spellings(re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name)))


def squeezed(name: str) -> str:
    """As Canvas writes it."""
    return "".join(words_of(name)) or name
