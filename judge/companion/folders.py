"""Writes a received problem as a folder. Nothing that the user wrote is ever replaced."""

import contextlib
import itertools
import os
import re
import tempfile
import unicodedata
from pathlib import Path
from typing import NamedTuple

import yaml

from judge.companion.message import Message, plain_line
from judge.core.file_names import DEFINITION
from judge.core.findings import BrokenProblem
from judge.core.hashing import cache_key
from judge.core.problem import Problem
from judge.errors import UsageError
from judge.languages.choose import language_named, language_of, languages_by_suffix
from judge.languages.language import Language
from judge.languages.table import PYTHON
from judge.practice.starter import starter_name, starter_text
from judge.problem.loader import load_without_need_of_tests
from judge.problem.loose.loader import nearest_limits
from judge.storage import locations
from judge.storage.decoding import decoded
from judge.storage.replacing import move_into_place
from judge.storage.sources import read_source

NAME_CHARACTERS = 60
INLINE_CHARACTERS = 100_000  # of all samples together; the rest are written as files
DEVICES = r"con|prn|aux|nul|(com|lpt)\d"  # which no folder may be called on Windows
MARKUP = r"[][\\`*_<>$&#|~]|^[-+]"
HEADER = "# From judge listen, which replaces this file only until you edit it."


class Starter(NamedTuple):
    language: Language
    template: Path | None


class Received(NamedTuple):
    title: str
    source: Path
    sample_count: int
    remarks: list[str]


def choose_starter(home: Path, language_id: str | None, template: Path | None) -> Starter:
    """A file called template, here or beside the configuration, is the user's own."""
    language = language_named(language_id) if language_id else None
    suffixes = language.suffixes if language else languages_by_suffix()
    places = home, locations.config_file().parent
    candidates = (place / f"template{suffix}" for place in places for suffix in suffixes)
    if template := template or next(filter(Path.is_file, candidates), None):
        read_source(template)  # so that a wrong name shows now, and not in the contest
        return Starter(language or language_of(template.name), template)
    return Starter(language or PYTHON, None)


def write_folder(message: Message, home: Path, starter: Starter) -> Received:
    """Raises UsageError if the message makes no problem."""
    identity = cache_key(message.url, message.name, message.group)[:12]
    folder = _folder_for(message, identity, home)
    body, files = _contents(message)
    definition = f"{HEADER} {identity} {_digest(body)}\n{body}".encode()
    problem = _loaded(message, definition)

    remarks = []
    folder.mkdir(exist_ok=True)
    if _is_edited(folder / DEFINITION):
        remarks.append(f"Your changes to its {DEFINITION} are kept.")
    else:
        (draft := folder / f".{DEFINITION}.{os.getpid()}").write_bytes(definition)
        move_into_place(draft, folder / DEFINITION)
    for name, text in files.items():
        _write_if_absent(folder / name, text.encode())
    source = folder / starter_name("main", starter.language)
    if starter.template:
        code = read_source(starter.template).content
    else:
        code = starter_text(problem, starter.language, folder.name).encode()
    if not _write_if_absent(source, code):
        remarks.append(f"Your {source.name} is kept.")
    if message.interactive:
        remarks.append("It is interactive, so its samples are only shown in the statement.")
    return Received(message.title, source, len(problem.tests) + len(files) // 2, remarks)


def folder_name(title: str) -> str:
    """Only letters, digits and underscores, which mean nothing to any shell or file system."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", title).lower())
    name = "_".join(words)[:NAME_CHARACTERS].rstrip("_") or "problem"
    return f"{name}_problem" if re.fullmatch(DEVICES, name) else name


def _folder_for(message: Message, identity: str, home: Path) -> Path:
    """The one that it had before, or a new one. Two contests may each have an `A. Sum`."""
    name = folder_name(message.title)
    names = itertools.chain([name], (f"{name}_{number}" for number in itertools.count(2)))
    return next(
        folder
        for folder in map(home.joinpath, names)
        if not os.path.lexists(folder) or _stamps(folder / DEFINITION)[0] == identity
    )


def _stamps(definition: Path) -> tuple[str, bool]:
    """Which problem it was written for, and whether it is still as it was written."""
    try:
        text = decoded(definition.read_bytes())
    except OSError:
        return "", False
    if not (found := re.search(rf"{re.escape(HEADER)} (\w+) (\w+)\r?\n", text)):
        return "", False
    return found[1], not found.start() and found[2] == _digest(text[found.end() :])


def _is_edited(definition: Path) -> bool:
    return os.path.lexists(definition) and not _stamps(definition)[1]


def _digest(body: str) -> str:
    return cache_key(body)[:8]


def _contents(message: Message) -> tuple[str, dict[str, str]]:
    """The definition, and the files of samples that are too large for it."""
    limits = nearest_limits(message.time_limit, message.memory_limit)
    definition: dict[str, object] = {
        "title": message.title,
        "statement": _statement(message),
        "limits": {"time": limits.time, "memory": limits.memory},
    }
    named = {"input": message.input.file, "output": message.output.file}
    if message.input.type != "regex" and any(named.values()):
        definition["files"] = {side: name for side, name in named.items() if name}
    files: dict[str, str] = {}
    samples, room = [], INLINE_CHARACTERS
    for number, test in enumerate([] if message.interactive else message.tests, 1):
        if (room := room - len(test.input) - len(test.output)) >= 0:
            samples.append({"input": test.input, "output": test.output})
        else:
            files |= {f"sample-{number}.in": test.input, f"sample-{number}.out": test.output}
    if samples:
        definition["samples"] = samples
    return yaml.dump(definition, Dumper=_BlockDumper, sort_keys=False, allow_unicode=True), files


def _statement(message: Message) -> str:
    paragraphs = [re.sub(MARKUP, r"\\\g<0>", plain_line(message.group))]
    if re.fullmatch(r"https?://[\w./:?&=%#+~@-]{1,2000}", message.url, re.ASCII):
        paragraphs.append(f"The statement is at <{message.url}>.")
    for test in message.tests if message.interactive else ():
        for side, text in ("reads", test.input), ("prints", test.output):
            lines = text[:INLINE_CHARACTERS].splitlines()
            paragraphs += [f"Your program {side}:", "\n".join(f"    {it}" for it in lines)]
    return ("\n\n".join(filter(None, paragraphs)) or "It came with no statement.") + "\n"


class _BlockDumper(yaml.SafeDumper):
    """Writes a text of several lines as it reads, wherever YAML allows that."""

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        if re.search("[\x85\u2028\u2029]", value):  # line breaks to YAML, but not to programs
            return super().represent_scalar(tag, value, '"')
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def _loaded(message: Message, definition: bytes) -> Problem:
    """The loader decides what a problem may say, such as the names of its files."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, DEFINITION).write_bytes(definition)
        try:
            return load_without_need_of_tests(Path(folder))
        except BrokenProblem as error:
            raise UsageError(f"{message.title}: {error.findings[0].message}") from None


def _write_if_absent(path: Path, content: bytes) -> bool:
    with contextlib.suppress(FileExistsError), open(path, "xb") as file:
        file.write(content)
        return True
    return False
