"""A file that a student sent, with what its name and its content say of it."""

import os
import re
from functools import cached_property

from judge.classroom.intake.course_systems import Origin
from judge.classroom.intake.download import Download
from judge.classroom.intake.file_kinds import TOOL_FILE, may_be_code, suffix_of
from judge.classroom.intake.problem_names import ProblemNames, Reading
from judge.classroom.intake.spelling import fold, without_zip
from judge.core.cells import NOTEBOOK_SUFFIX
from judge.core.hashing import digest_of
from judge.errors import UsageError
from judge.storage.sources import MAX_HELPER_BYTES, MAX_SOURCE_BYTES, as_utf8, why_no_source

SAMPLE_BYTES = 1 << 14
FUNCTION_NAME = r"(?m)^[ \t]*(?:def[ \t]+|(?=\w+ *= *lambda\b))(\w+)"


class SentFile:
    def __init__(
        self, path: str, origin: Origin, is_by_tool: bool, names: ProblemNames, download: Download
    ) -> None:
        *folders, self.name = origin.parts
        stem, suffix = os.path.splitext(self.name)
        self.path = path  # in the download
        self.is_late, self.upload = origin.is_late, origin.upload
        self.suffix = suffix_of(self.name)
        self.is_source = names.is_source(self.name)
        self.is_python = self.suffix in (".py", NOTEBOOK_SUFFIX)
        self.is_by_tool = is_by_tool or bool(TOOL_FILE.fullmatch(self.name))
        self._download = download

        reading = names.read(stem)
        self.problem = reading.problem  # by its own name
        self.plain_name = reading.plain + suffix
        # Two uploads may be zips of one name, while loose uploads all lie side by side.
        top = f"{origin.sender.full_name} {origin.upload if folders else 0}"
        self.folder = (top, *folders)
        is_zipped = bool(folders) and folders[0] != without_zip(folders[0])
        self.upload_folder = self.folder[:2] if is_zipped else self.folder[:1]
        readings = [_folder_reading(it, names) for it in folders]
        self.lineage = (origin.sender, *(it.key for it in readings), reading.key, self.suffix)
        self._age = origin.upload, [it.version for it in (*readings, reading)]

        named = [it.problem for it in readings]
        self.folder_problem = next(filter(None, reversed(named)), None)
        depth = named.index(self.folder_problem) + 1 if self.folder_problem else 0
        self.problem_folder = self.folder[: depth + 1]

    def supersedes(self, other: "SentFile") -> bool:
        """Whether it is provably a later version of the same file."""
        return self.lineage == other.lineage and self._age > other._age

    @property
    def content(self) -> bytes:
        return self._content_and_fault[0]

    @property
    def fault(self) -> str:
        """Why it cannot be used, and the remedy."""
        return self._content_and_fault[1]

    @cached_property
    def digest(self) -> str:
        return self.path if self.fault else digest_of([self.content])

    @cached_property
    def text(self) -> str:
        return as_utf8(self.content[:MAX_SOURCE_BYTES]).decode(errors="replace")

    @cached_property
    def functions(self) -> set[str]:
        """The names of those that it defines, methods included."""
        return set(re.findall(FUNCTION_NAME, self.text)) if self.is_python else set()

    @cached_property
    def may_be_code(self) -> bool:
        try:
            start = self._download.read(self.path, SAMPLE_BYTES)
        except UsageError:
            return self.is_source or may_be_code(self.name, b"unread()")
        return bool(start.strip()) if self.is_source else may_be_code(self.name, start)

    @cached_property
    def _content_and_fault(self) -> tuple[bytes, str]:
        most_bytes = MAX_SOURCE_BYTES if self.is_source else MAX_HELPER_BYTES
        try:
            if self.suffix == NOTEBOOK_SUFFIX:
                return self._notebook_code(), ""
            content = self._download.read(self.path, most_bytes + 1)
        except UsageError as error:
            return b"", str(error)
        why = why_no_source(content) if self.is_source else None
        return (b"", f"It {why}") if why else (content, "")

    def _notebook_code(self) -> bytes:
        from judge.storage import notebooks  # nbformat takes long to import

        content = self._download.read(self.path, notebooks.MAX_NOTEBOOK_BYTES + 1)
        return notebooks.notebook_source("It", content).content


def _folder_reading(folder: str, names: ProblemNames) -> Reading:
    reading = names.read(without_zip(folder))
    if reading.problem or folder != without_zip(folder) or folder.endswith(")"):
        return reading
    return Reading(None, folder, fold(folder), ())  # week-2 is no version of week
