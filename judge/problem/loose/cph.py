"""The tests that cph, an extension of VS Code, saves for a source file."""

import hashlib
import os
import re
from pathlib import Path

import msgspec

from judge.errors import UsageError
from judge.storage.decoding import decoded

MAX_BYTES = 64 << 20


class Case(msgspec.Struct):
    input: str
    output: str = ""  # empty until the user types one


class Saved(msgspec.Struct, rename="camel"):
    tests: list[Case]
    time_limit: float | None = None  # milliseconds
    memory_limit: float | None = None
    interactive: bool | None = None
    custom_checker_path: str | None = None


def saved_by_cph(source: Path) -> Saved | None:
    """Its file is named after the source's whole path, which changes when a folder is moved."""
    folder = source.parent / ".cph"
    pattern = re.compile(rf"\.{re.escape(source.name)}_[0-9a-f]{{32}}\.prob")
    names = os.listdir(folder) if os.path.isdir(folder) else []
    if not (files := [folder / name for name in names if pattern.fullmatch(name)]):
        return None
    digest = hashlib.md5(os.fsencode(source), usedforsecurity=False).hexdigest()
    file = max(files, key=lambda it: (digest in it.name, os.path.getmtime(it)))
    if os.path.getsize(file) > MAX_BYTES:
        raise UsageError(f"{file} is over 64 MiB. Move its largest tests to .in and .out files.")
    try:
        return msgspec.json.decode(decoded(file.read_bytes()), type=Saved, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise UsageError(
            f"{file} is not as cph writes it ({error}). Save the tests again in cph, or delete it."
        ) from None
