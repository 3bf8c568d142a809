"""Lists what lies under data/, with each folder's settings. Scoring is decided elsewhere."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from judge.core.definition import MAX_TESTS
from judge.core.findings import BrokenProblem, Finding
from judge.problem.icpc.files import VALID_NAME, checked, checked_throughout, filled, text_of_file
from judge.problem.icpc.schema import GroupFile
from judge.text.typed_yaml import read_yaml

GROUP_FILES = ("test_group.yaml", "testdata.yaml")
MAX_DEPTH = 16


class Case(NamedTuple):
    name: str  # its path under data/, without a suffix
    input: Path
    answer: Path | None
    identity: tuple[str, str]  # the two files, behind any links
    own: GroupFile | None
    files: Path | None
    hint: str


class Folder(NamedTuple):
    name: str
    members: "list[Case | Folder]"
    own: GroupFile | None
    file: Path  # which holds its settings, or would

    def walk(self) -> "Iterator[Case | Folder]":
        yield self
        for member in self.members:
            yield from member.walk() if isinstance(member, Folder) else (member,)


class DataReader:
    def __init__(
        self,
        root: Path,
        constants: Mapping[str, str],
        findings: list[Finding],
        passed_over: list[Finding],
    ) -> None:
        self._root = root
        self._constants = constants
        self._findings = findings
        self._passed_over = passed_over
        self._read: Counter[str] = Counter()

    def read(self, parts: Collection[str] = ("sample", "secret")) -> Folder:
        """Only these folders of data/."""
        data = self._root / "data"
        return self._folder(data, "", parts) if data.is_dir() else Folder("", [], None, data)

    def _folder(self, path: Path, name: str, parts: Collection[str] = ()) -> Folder:
        real = os.path.realpath(checked(self._root, path))
        listing = {entry.name: entry for entry in os.scandir(path)}
        members: dict[str, Case | Folder] = {}
        for file, entry in listing.items():
            if not re.fullmatch(VALID_NAME, file) or not (name or file in parts):
                if file.endswith(".in") and not file.startswith("."):
                    message = "is not used: the format allows no test of this name or place."
                    self._passed_over.append(Finding(path / file, None, message))
            elif file.endswith(".in") and not entry.is_dir():
                members[file[:-3]] = self._case(path, real, name, file[:-3], listing)
            elif entry.is_dir() and not file.endswith(".files"):
                self._count("folders", path, name.count("/"))
                members[f"{file}/"] = self._folder(path / file, f"{name}/{file}".lstrip("/"))
        settings = next((path / file for file in GROUP_FILES if file in listing), None)
        in_order = [members[key] for key in sorted(members, key=lambda key: key.rstrip("/"))]
        return Folder(name, in_order, self._settings(settings), settings or path)

    def _case(
        self, path: Path, real: str, folder: str, stem: str, listing: dict[str, os.DirEntry[str]]
    ) -> Case:
        def beside(suffix: str) -> Path | None:
            return path / f"{stem}{suffix}" if f"{stem}{suffix}" in listing else None

        def behind_links(file: str) -> str:
            if file not in listing:
                return ""
            if not listing[file].is_file():
                message = "is a link to nothing, or is no file. Restore it, or remove the test."
                self._findings.append(Finding(path / file, None, message))
            if not listing[file].is_symlink():
                return f"{real}/{file}"
            return os.path.realpath(checked(self._root, path / file))

        self._count("tests", path, 0)
        settings, files, hint = beside(".yaml"), beside(".files"), beside(".hint")
        own = self._settings(settings)
        return Case(
            name=f"{folder}/{stem}",
            input=path / f"{stem}.in",
            answer=beside(".ans"),
            identity=(behind_links(f"{stem}.in"), behind_links(f"{stem}.ans")),
            own=own,
            files=files and checked_throughout(self._root, files),
            hint=text_of_file(self._root, hint, 2000) if hint else (own and own.hint) or "",
        )

    def _settings(self, file: Path | None) -> GroupFile | None:
        def edit(text: str) -> str:
            return filled(text, self._constants)

        if not file:
            return None
        checked(self._root, file)
        return read_yaml(file, GroupFile, self._findings, self._passed_over, edit)[0]

    def _count(self, kind: str, path: Path, depth: int) -> None:
        """Links can make a small folder endless."""
        self._read[kind] += 1
        if self._read[kind] > MAX_TESTS or depth > MAX_DEPTH:
            message = f"takes the data past {MAX_TESTS} {kind} or {MAX_DEPTH} levels. Remove some."
            raise BrokenProblem(Finding(path, None, message))
