"""Who wrote a package, and on what terms. A licence such as CC BY requires that both be shown."""

import re
from collections.abc import Iterator

from judge.problem.icpc.schema import Metadata

LICENCES = (
    ("cc0", "CC0"),
    ("cc by", "CC BY"),
    ("cc by-sa", "CC BY-SA"),
    ("public domain", "public domain"),
    ("educational", "free for educational use"),
    ("permission", "used with permission"),
    ("unknown", ""),
)


def credits_of(metadata: Metadata) -> tuple[tuple[str, str], ...]:
    credits = metadata.credits
    authors = credits.get("authors") if isinstance(credits, dict) else credits
    licence = ", ".join(_names(metadata.license))
    found = {
        "Author": ", ".join(_names(authors or metadata.author)),
        "Source": ", ".join(_names([metadata.source, metadata.source_url])),
        "Rights owner": ", ".join(_names(metadata.rights_owner)),
        "Licence": dict(LICENCES).get(licence.lower(), licence),
    }
    return tuple((label, text) for label, text in found.items() if text)


def _names(value: object) -> Iterator[str]:
    """Each may be text, or a map with a `name`, or a list of those. E-mail addresses stay out."""
    if isinstance(value, list):
        for entry in value:
            yield from _names(entry)
    elif isinstance(value, dict):
        yield from _names([value.get("name"), value.get("url")])
    elif value and (text := " ".join(re.sub(r"<[^<>]*@[^<>]*>", "", str(value)).split())):
        yield text.replace(" ,", ",")
