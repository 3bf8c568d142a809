"""What a program may not bring into the sandbox by including or importing it."""

import os
import re
from pathlib import Path

from judge.languages.encoding import HEADER_SUFFIXES
from judge.languages.table import CPP, C
from judge.storage import locations
from judge.storage.problem_folders import SECRET_FOLDERS, is_problem
from judge.storage.sources import MAX_SOURCE_BYTES

SUFFIXES = (*HEADER_SUFFIXES, *CPP.suffixes, *C.suffixes)
SIGN_OF_C = rb"(?m)^\W{0,9}#[ \t]*(include[ \t]*[<\"]|pragma once|ifndef \w+\s*$|define \w)"


def why_secret(file: Path, program_folder: Path) -> str | None:
    """`file` is a real path. Those who work inside a problem's folder may use what lies there."""
    here = program_folder.resolve()

    def is_closed(folder: Path) -> bool:
        return file.is_relative_to(real := folder.resolve()) and not here.is_relative_to(real)

    if is_closed(locations.cache_folder()) or is_closed(locations.data_folder()):
        return "it is in the cache or the history."
    for problem in filter(is_problem, file.parents):
        if any(is_closed(problem / part) for part in ("", *SECRET_FOLDERS)):
            return "it belongs to a problem. Keep your own code outside that folder."
    return None


def why_no_header(file: Path) -> str | None:
    """A compiler's errors quote what it reads, so it gets nothing but code."""
    if os.path.getsize(file) > MAX_SOURCE_BYTES:
        return "it is over 1 MiB, the limit for a source file."
    if file.suffix.lower() in SUFFIXES:
        return None
    is_plain = not file.suffix and not file.name.startswith(".") and os.access(file, os.R_OK)
    if is_plain and re.search(SIGN_OF_C, file.read_bytes()):
        return None
    return "it does not look like code. If it is, end its name in .h or .inc."
