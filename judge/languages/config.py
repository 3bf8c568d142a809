"""The user's own languages, and changes to the built-in ones."""

import re
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from judge.core.definition import Title
from judge.core.findings import BrokenProblem, Finding
from judge.errors import UsageError, did_you_mean
from judge.languages.language import Language, Product
from judge.languages.table import BUILT_IN
from judge.text.typed_yaml import read_yaml

Suffix = Annotated[str, Meta(pattern=r"^\.[^./]+$", description="a suffix with its dot, as in .rb")]


class LanguageEntry(Struct, frozen=True):
    name: Title | None = None
    suffixes: list[Suffix] | None = None
    tool: Title | None = None
    flags: list[str] | None = None
    build: list[str] | None = None
    run: list[str] | None = None
    environment: dict[str, str] = {}
    readable: list[str] = []


class Config(Struct, frozen=True):
    languages: dict[str, LanguageEntry] = {}


def configured_languages(file: Path) -> tuple[Language, ...]:
    findings: list[Finding] = []
    languages = {language.id: language for language in BUILT_IN}
    try:
        config, lines = read_yaml(file, Config, findings)
    except BrokenProblem as error:
        raise UsageError(str(error)) from None
    for key, entry in config.languages.items():
        known = next((it for it in BUILT_IN if key.lower() in (it.id, *it.aliases)), None)
        if known or (entry.tool and entry.run and entry.suffixes):
            language = _changed(known or Language(key.lower(), key, (), (), ()), entry)
            languages[language.id] = language
        else:
            message = (
                f"'{key}' is not built in.{did_you_mean(key, languages)} "
                "A new language needs 'tool', 'suffixes' and 'run'."
            )
            findings.append(Finding(file, lines.get(f"languages.{key}"), message))
    if findings:
        raise UsageError("\n".join(map(str, findings)))
    return tuple(languages.values())


def _changed(language: Language, entry: LanguageEntry) -> Language:
    def chosen(typed: list[str] | None, usual: tuple[str, ...]) -> tuple[str, ...]:
        return usual if typed is None else tuple(typed)

    build = chosen(entry.build, language.build)
    makes_binary = language.product is Product.SOURCE and re.search(r"\{binary\}", " ".join(build))
    return language._replace(
        name=entry.name or language.name,
        suffixes=chosen(entry.suffixes, language.suffixes),
        tools=(entry.tool,) if entry.tool else language.tools,
        flags=chosen(entry.flags, language.flags),
        build=build,
        product=Product.BINARY if makes_binary else language.product,
        run=tuple(entry.run or language.run),
        environment=(*language.environment, *entry.environment.items()),
        readable=(*language.readable, *entry.readable),
    )
