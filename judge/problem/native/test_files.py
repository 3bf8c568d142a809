"""Hand-written tests: tests/NAME.in with tests/NAME.ans."""

import bisect
import fnmatch
import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from judge.core.findings import Finding

INPUT, ANSWER, OUTPUT = ".in", ".ans", ".out"  # many tools name answers .out


def list_test_files(folder: Path, findings: list[Finding]) -> dict[str, tuple[Path, Path | None]]:
    """Each test's input and answer, by its path under `folder` without suffix; 2 precedes 10."""
    found: dict[str, dict[str, Path]] = {INPUT: {}, ANSWER: {}, OUTPUT: {}}
    names: dict[str, str] = {}
    for parent, subfolders, files in os.walk(folder):
        subfolders[:] = [name for name in subfolders if not name.startswith((".", "__MACOSX"))]
        parent_path = Path(parent)
        prefix = "".join(f"{part}/" for part in parent_path.relative_to(folder).parts)
        for file in files:
            stem, suffix = os.path.splitext(file)
            if file.startswith("."):
                continue
            if (same_kind := found.get(suffix.lower())) is None:
                if stem.lower().endswith(tuple(found)) and suffix.lower() == ".txt":
                    message = f"would not be used as a test. Rename it to {stem}."
                    findings.append(Finding(parent_path / file, None, message))
                continue
            key = (prefix + stem).lower()
            if key in same_kind:
                message = f"differs from {same_kind[key].name} only in case. Rename one of them."
                findings.append(Finding(parent_path / file, None, message))
            same_kind[key] = parent_path / file
            if suffix.lower() == INPUT:
                names[key] = prefix + stem
    for key in sorted(found[ANSWER].keys() - found[INPUT].keys()):
        answer = found[ANSWER][key]
        findings.append(Finding(answer, None, f"has no input. Add {answer.stem}.in or delete it."))
    in_order = sorted(names, key=_natural_order)
    answers = found[OUTPUT] | found[ANSWER]
    return {names[key]: (found[INPUT][key], answers.get(key)) for key in in_order}


class FileIndex:
    """Finds the tests that a pattern names, without trying it on all of them."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = {name.lower(): name for name in names}
        self._keys = sorted(self._names)

    def matching(self, pattern: str) -> list[str]:
        """`pattern` is in lower case."""
        if not (wildcard := re.search(r"[*?[]", pattern)):
            return [self._names[pattern]] if pattern in self._names else []
        prefix = pattern[: wildcard.start()]
        start = bisect.bisect_left(self._keys, prefix)
        stop = bisect.bisect_left(self._keys, prefix + chr(sys.maxunicode))
        found = (key for key in self._keys[start:stop] if fnmatch.fnmatchcase(key, pattern))
        return [self._names[key] for key in sorted(found, key=_natural_order)]


def _natural_order(name: str) -> tuple[list[str | int], str]:
    parts = re.split(r"([0-9]+)", name)
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], name
