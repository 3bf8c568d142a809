"""Lists and reads what a class handed in: a folder or a zip, with any zips inside it."""

import contextlib
import functools
import io
import os
import stat
import zipfile
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import IO

from judge.classroom.intake.file_kinds import is_deep_in_library
from judge.errors import UsageError
from judge.storage.archives import damage_reported, guessed_names, members, open_zip
from judge.storage.sources import MAX_SOURCE_BYTES

MAX_FILES = 500_000
MAX_INNER_BYTES = 64 << 20  # of a student's zip, and of what may be read out of it
MAX_INNER_FILES = 5000
MAX_ZIP_DEPTH = 3
IS_LINK = "It is a link, not a file. Replace it with the file itself."

Opener = Callable[[], IO[bytes]]


class Download:
    """Files are read only when asked for, since most of a project's are never needed."""

    def __init__(
        self, path: Path, leave_out: Collection[Path] = (), encodings: tuple[str, ...] = ()
    ) -> None:
        """`encodings` are those that the names in its zips may have."""
        self.guessed_names: list[str] = []  # of the outer zip, whose encoding it does not state
        self._files: dict[str, Opener | str] = {}  # or why it cannot be read, and the remedy
        self._encodings = encodings
        self._inner_room = (0, 0)  # bytes and files left to the student's zip that is being listed
        self._inner_zip = functools.lru_cache(MAX_ZIP_DEPTH)(_zip_in_memory)
        self._cleanup = contextlib.ExitStack()
        if path.is_dir():
            self._list_folder(path, {os.path.realpath(other) for other in leave_out})
        elif path.suffix.lower() == ".zip" and path.is_file():
            with contextlib.ExitStack() as on_failure:
                archive = on_failure.enter_context(open_zip(path))
                self.guessed_names = guessed_names(archive, encodings)
                self._list_zip(lambda: archive, "", 0)
                self._cleanup = on_failure.pop_all()
        else:
            cause = f"{path} is not a folder or a zip" if path.exists() else f"There is no {path}"
            raise UsageError(f"{cause}. Name the folder or zip that holds the students' files.")

    def __iter__(self) -> Iterator[str]:
        """Relative paths, in which a zip is a folder. A folder's own ends in a slash."""
        return iter(self._files)

    def read(self, path: str, most_bytes: int) -> bytes:
        """Raises a UsageError that speaks of the file as "it"."""
        if isinstance(opener := self._files[path], str):
            raise UsageError(opener)
        return _content(opener, most_bytes)

    def close(self) -> None:
        self._cleanup.close()

    def _list_folder(self, root: Path, leave_out: Collection[str]) -> None:
        def refuse(error: OSError) -> None:
            raise UsageError(f"Cannot read {error.filename}: {error.strerror}. Check its access.")

        top = os.path.realpath(root)
        for parent, folders, files in os.walk(top, onerror=refuse):
            prefix = "" if parent == top else f"{os.path.relpath(parent, top)}/"
            folders[:] = [
                it
                for it in folders
                if f"{parent}/{it}" not in leave_out and not is_deep_in_library(f"{prefix}{it}/")
            ]
            if prefix and not folders and not files:
                self._add(prefix, "")
            for name in *files, *folders:
                if os.path.islink(path := f"{parent}/{name}"):
                    self._add(prefix + name, IS_LINK)
                elif os.path.isfile(path) and path not in leave_out:
                    self._list_file(prefix + name, functools.partial(io.FileIO, path), 0)

    def _list_zip(self, archive: Callable[[], zipfile.ZipFile], prefix: str, depth: int) -> None:
        def open_member(info: zipfile.ZipInfo) -> IO[bytes]:
            return archive().open(info)

        for name, info in members(archive(), self._encodings).items():
            if is_deep_in_library(name):
                continue
            if depth:
                self._charge(
                    info.file_size if _is_zip(name) else min(info.file_size, MAX_SOURCE_BYTES)
                )
            if stat.S_ISLNK(info.external_attr >> 16):
                self._add(prefix + name, IS_LINK)
            else:
                self._list_file(prefix + name, functools.partial(open_member, info), depth)

    def _charge(self, size: int) -> None:
        bytes_left, files_left = self._inner_room
        if size > bytes_left or not files_left:
            raise UsageError(
                f"It holds over 64 MiB or {MAX_INNER_FILES} files. "
                "Replace it with the files that are wanted."
            )
        self._inner_room = bytes_left - size, files_left - 1

    def _list_file(self, name: str, opener: Opener, depth: int) -> None:
        """One student's bad zip is listed, and stops nobody else."""
        if not _is_zip(name) or depth == MAX_ZIP_DEPTH:
            self._add(name, opener)
            return
        if depth == 0:
            self._inner_room = MAX_INNER_BYTES, MAX_INNER_FILES
        before = len(self._files)
        try:
            self._add(f"{name}/", "")
            self._list_zip(lambda: self._inner_zip(opener), f"{name}/", depth + 1)
        except UsageError as error:
            while len(self._files) > before:  # half of an upload is not what was handed in
                self._files.popitem()
            self._add(name, str(error))

    def _add(self, name: str, opener: Opener | str) -> None:
        if len(self._files) == MAX_FILES:
            raise UsageError(f"There are over {MAX_FILES} files. Grade the class in parts.")
        # Read as UTF-8 whatever the locale, though a name need not be.
        self._files[name.encode(errors="surrogateescape").decode(errors="backslashreplace")] = (
            opener
        )


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _content(opener: Opener, most_bytes: int) -> bytes:
    try:
        with damage_reported("Its zip"), opener() as file:
            return file.read(most_bytes)
    except OSError as error:
        cause = error.strerror or error
        raise UsageError(f"It cannot be read ({cause}). Check its access.") from None


def _zip_in_memory(opener: Opener) -> zipfile.ZipFile:
    if len(content := _content(opener, MAX_INNER_BYTES + 1)) > MAX_INNER_BYTES:
        raise UsageError("It is a zip of over 64 MiB. Replace it with the files that are wanted.")
    (stream := io.BytesIO(content)).name = "It"
    with damage_reported("It"):
        return zipfile.ZipFile(stream)
