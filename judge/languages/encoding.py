"""Sources as people saved them, turned into the UTF-8 that their tools are given."""

import codecs
import re

from judge.core.source import Source
from judge.languages.language import Language
from judge.languages.table import BUILT_IN, PYPY, PYTHON, SCRIPTS
from judge.storage.sources import as_utf8

HEADER_SUFFIXES = (".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tpp", ".tcc", ".inc")
CODE_SUFFIXES = (*HEADER_SUFFIXES, *(it for language in BUILT_IN for it in language.suffixes))
# Python heeds this on the first line, or on the second if the first holds no code.
CODING_LINE = rb"\A((?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*)([-\w.]+)"


def in_utf8(source: Source, language: Language) -> Source:
    """Its data files keep their bytes."""
    suffixes = (*CODE_SUFFIXES, *language.suffixes)
    runs_python = language.id in (PYTHON.id, PYPY.id)

    def converted(name: str, content: bytes) -> bytes:
        is_main = name == source.name and language is not SCRIPTS  # `run` may be a binary
        if name.endswith(PYTHON.suffixes) or (is_main and runs_python):
            return _for_python(content)
        if is_main or name in source.units or name.endswith(suffixes):
            return as_utf8(content)
        return content

    helpers = tuple((name, converted(name, content)) for name, content in source.helpers)
    return source._replace(content=converted(source.name, source.content), helpers=helpers)


def _for_python(content: bytes) -> bytes:
    """A coding line that fits the file is better than a guess. Afterwards it says UTF-8."""
    if declared := re.match(CODING_LINE, content):
        content = _as_declared(content, declared[2].decode())
    return re.sub(CODING_LINE, rb"\1utf-8", as_utf8(content))


def _as_declared(content: bytes, encoding: str) -> bytes:
    try:
        is_wide = codecs.lookup(encoding).name.startswith(("utf-16", "utf-32"))
        return content if is_wide else content.decode(encoding).encode()
    except (LookupError, ValueError):  # the editor paid the line no heed
        return content
