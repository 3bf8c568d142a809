"""The languages on offer, and which one a file is in."""

import os

from judge.core.cells import is_notebook_name
from judge.errors import UsageError, did_you_mean
from judge.languages.language import Language
from judge.languages.table import BUILT_IN
from judge.storage import locations


def all_languages() -> tuple[Language, ...]:
    if not (file := locations.config_file()).exists():
        return BUILT_IN
    from judge.languages.config import configured_languages

    return configured_languages(file)


def language_named(name: str) -> Language:
    languages = all_languages()
    for language in languages:
        if name.lower() in (language.id, *language.aliases):
            return language
    ids = [language.id for language in languages]
    raise UsageError(
        f"There is no language '{name}'.{did_you_mean(name, ids)} Choose from: {', '.join(ids)}."
    )


def languages_by_suffix() -> dict[str, Language]:
    return {suffix: language for language in all_languages() for suffix in language.suffixes}


def language_of(file_name: str) -> Language:
    suffix = ".py" if is_notebook_name(file_name) else os.path.splitext(file_name)[1]
    by_suffix = languages_by_suffix()
    if language := by_suffix.get(suffix) or by_suffix.get(suffix.lower()):
        return language
    known = ", ".join(dict.fromkeys(language.suffixes[0] for language in by_suffix.values()))
    raise UsageError(
        f"Cannot tell the language of {file_name} from its suffix. "
        f"End its name in one of {known}, or choose with --lang."
    )
