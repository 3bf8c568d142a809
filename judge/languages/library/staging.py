"""A program with its headers in one folder, wherever they came from, for a confined compiler."""

import posixpath
import re

from judge.core.source import Source
from judge.languages.directives import opening_include, respelled
from judge.storage.sources import as_utf8

FOLDER = ".included"


def staged(source: Source) -> Source:
    """The headers become numbered helpers, and each include names its copy."""
    places = {name: name for name, _ in source.files}
    places |= {it.name: f"{FOLDER}/{number}.h" for number, it in enumerate(source.headers)}
    targets = source.included_by()

    def pointed(name: str, content: bytes) -> bytes:
        if name not in targets:
            return content
        up = "../" * places[name].count("/")
        paths = {spelling: up + places[it] for spelling, it in targets[name].items()}
        if posixpath.dirname(places[name]) == FOLDER:  # so that paths do not grow with depth
            paths = {key: path.removeprefix(f"../{FOLDER}/") for key, path in paths.items()}
        return respelled(as_utf8(content), paths.get)

    others = *source.helpers, *((it.name, as_utf8(it.content)) for it in source.headers)
    return source._replace(
        content=pointed(source.name, source.content),
        helpers=tuple((places[name], pointed(name, content)) for name, content in others),
        headers=(),
        inclusions=(),
    )


def with_own_paths(messages: str, source: Source) -> str:
    shown = {str(number): header.shown for number, header in enumerate(source.headers)}
    copy = rf"(?:[\w.-]+/)*{re.escape(FOLDER)}/(\d+)\.h"
    return re.sub(copy, lambda found: shown.get(found[1], found[0]), messages)


def opens_through_header_with(source: Source, spelling: str) -> bool:
    """Whether its first include is a header of its own, whose first include is this one."""
    targets, headers = source.included_by(), {it.name: it.content for it in source.headers}
    name, first = source.name, opening_include(as_utf8(source.content))
    while (name := targets.get(name, {}).get(first or "", "")) in headers:
        first = opening_include(as_utf8(headers.pop(name)))
        if first == spelling and first not in targets.get(name, {}):
            return True
    return False
