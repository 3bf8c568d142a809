"""Reads what a class handed in: a folder or a zip, with any zips inside it."""

import functools
import io
import itertools
import os
import stat
import zipfile
from collections.abc import Callable, Collection
from pathlib import Path
from typing import IO

from judge.classroom.intake import CLUTTER_FOLDER
from judge.classroom.store import Store
from judge.errors import UsageError
from judge.storage.archives import members, open_zip
from judge.storage.sources import MAX_SOURCE_BYTES, why_no_source

MAX_FILES = 500_000
MAX_INNER_BYTES = 64 << 20  # of a student's zip, and of all that is read out of it
MAX_INNER_FILES = 5000
MAX_ZIP_DEPTH = 3
IS_LINK = "It is a link, not a file. Replace it with the file itself."


class Pile:
    """Sources go into the store at once, so that later edits cannot change a run."""

    def __init__(
        self, path: Path, suffixes: Collection[str], store: Store, leave_out: Collection[Path]
    ) -> None:
        self.files: dict[str, str] = {}  # each path's digest; an empty folder's path ends in /
        self.faults: dict[str, str] = {}  # why a file cannot be used, and the remedy
        self._suffixes = tuple(suffix.lower() for suffix in suffixes)
        self._store = store
        self._inner_room = (0, 0)  # bytes and files left to the student's zip that is being read
        if path.is_dir():
            self._read_folder(path, {os.path.realpath(other) for other in leave_out})
        elif path.suffix.lower() == ".zip" and path.is_file():
            with open_zip(path) as archive:
                self._read_zip(archive, "", 0)
        else:
            cause = f"{path} is not a folder or a zip" if path.exists() else f"There is no {path}"
            raise UsageError(f"{cause}. Name the folder or zip that holds the students' files.")

    def source(self, path: str) -> bytes:
        return self._store.source(self.files[path])

    def _read_folder(self, root: Path, leave_out: Collection[str]) -> None:
        def refuse(error: OSError) -> None:
            raise UsageError(f"Cannot read {error.filename}: {error.strerror}. Check its access.")

        top = os.path.realpath(root)
        for parent, folders, files in os.walk(top, onerror=refuse):
            prefix = "" if parent == top else f"{os.path.relpath(parent, top)}/"
            folders[:] = [it for it in folders if f"{parent}/{it}" not in leave_out]
            folders[:] = [it for it in folders if not CLUTTER_FOLDER.fullmatch(it)]
            if prefix and not folders and not files:
                self._add(prefix)
            for name in *files, *folders:
                if os.path.islink(path := f"{parent}/{name}"):
                    self._add(prefix + name, IS_LINK)
                elif os.path.isfile(path) and path not in leave_out:
                    self._read_file(prefix + name, functools.partial(io.FileIO, path), 0)

    def _read_zip(self, archive: zipfile.ZipFile, prefix: str, depth: int) -> None:
        for name, info in members(archive).items():
            *folders, _ = name.split("/")
            kept = list(itertools.takewhile(lambda it: not CLUTTER_FOLDER.fullmatch(it), folders))
            if kept != folders:  # which still shows whose folder this is
                if kept:
                    self._add(f"{prefix}{'/'.join(kept)}/")
            elif stat.S_ISLNK(info.external_attr >> 16):
                self._add(prefix + name, IS_LINK)
            else:
                if depth:
                    self._charge(info.file_size * name.lower().endswith((*self._suffixes, ".zip")))
                self._read_file(prefix + name, functools.partial(archive.open, info), depth)

    def _charge(self, size: int) -> None:
        self._inner_room = self._inner_room[0] - size, self._inner_room[1] - 1
        if min(self._inner_room) < 0:
            raise UsageError(
                f"It holds over 64 MiB of sources or {MAX_INNER_FILES} files. Unpack what is wanted."
            )

    def _read_file(self, name: str, opener: Callable[[], IO[bytes]], depth: int) -> None:
        is_zip = name.lower().endswith(".zip") and depth < MAX_ZIP_DEPTH
        if not is_zip and not name.lower().endswith(self._suffixes):
            self._add(name)
            return
        try:
            with opener() as file:
                content = file.read((MAX_INNER_BYTES if is_zip else MAX_SOURCE_BYTES) + 1)
        except OSError as error:
            self._add(name, f"It cannot be read ({error.strerror or error}). Check its access.")
            return
        if is_zip:
            self._read_inner_zip(name, content, depth + 1)
        elif why := why_no_source(content):
            self._add(name, f"It {why}")
        else:
            self._add(name, digest=self._store.keep_source(content))

    def _read_inner_zip(self, name: str, content: bytes, depth: int) -> None:
        """One student's bad zip is listed, and stops nobody else."""
        if len(content) > MAX_INNER_BYTES:
            self._add(name, "It is a zip of over 64 MiB. Unpack what is wanted.")
            return
        if depth == 1:
            self._inner_room = MAX_INNER_BYTES, MAX_INNER_FILES
        before = len(self.files)
        try:
            (stream := io.BytesIO(content)).name = os.path.basename(name)
            with open_zip(stream) as archive:
                self._add(f"{name}/")
                self._read_zip(archive, f"{name}/", depth)
        except UsageError as error:
            while len(self.files) > before:  # half of an upload is not what was handed in
                self.files.popitem()
            self._add(name, str(error))

    def _add(self, name: str, fault: str = "", digest: str = "") -> None:
        if len(self.files) == MAX_FILES:
            raise UsageError(f"There are over {MAX_FILES} files. Grade the class in parts.")
        # Read as UTF-8 whatever the locale, though a name need not be.
        name = name.encode(errors="surrogateescape").decode(errors="backslashreplace")
        self.files[name] = digest or name
        if fault:
            self.faults[name] = fault
