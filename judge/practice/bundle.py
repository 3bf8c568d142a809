"""The one file to paste into a contest's site."""

from pathlib import Path

from judge.errors import UsageError
from judge.languages.choose import language_named, language_of
from judge.languages.encoding import in_utf8
from judge.languages.library.bundle_c import bundled_c
from judge.languages.library.bundle_python import bundled_python
from judge.languages.projects import read_program
from judge.languages.table import CPP, C


def bundled(path: Path, language_id: str | None) -> tuple[bytes, list[str]]:
    """Its text in UTF-8, and the includes that were not found."""
    if path.is_dir():
        raise UsageError(f"{path} is a folder. Name the file in it at which the program starts.")
    source = read_program(path, language_id)
    if not source.content.strip():
        raise UsageError(f"{path} is empty. Save it, and send the bundle to another file.")
    language = language_named(language_id) if language_id else language_of(source.name)
    source = in_utf8(source, language)
    if language.id in (C.id, CPP.id):
        return bundled_c(source)
    return bundled_python(source) if source.helpers else source.content, []
