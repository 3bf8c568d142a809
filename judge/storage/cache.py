"""Files that can be made again: tests, answers, binaries.

An entry is `entries/<key>/<digest>`. The key hashes everything the file was made from, and the
digest hashes the file, so a stale entry is never found and a damaged one is noticed. Digests are
not top-level names, because a program may ask whether a path exists and so could guess answers.
"""

import contextlib
import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from judge.core.hashing import cache_key, digest_of
from judge.errors import JudgeError, UsageError
from judge.storage import locations
from judge.storage.replacing import move_into_place

DEFAULT_MIB = 2048
ENTRY_OVERHEAD = 8192  # a folder, and a file's last block
ABANDONED_AFTER_SECONDS = 3600
FOLDER_KEPT_SECONDS = 6 * 3600
SURVEY_CHARACTERS = 16  # it names a folder, and a whole path on Windows has only 260


def write_hashed(path: Path, chunks: Iterable[bytes]) -> str:
    """Returns the digest of what it wrote."""
    digest = hashlib.sha256()
    with open(path, "wb") as file:
        for chunk in chunks:
            digest.update(chunk)
            file.write(chunk)
    return digest.hexdigest()


def file_digest(path: Path) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class Cache:
    def __init__(self, folder: Path, limit_bytes: int) -> None:
        self.folder = folder
        self.limit_bytes = limit_bytes
        self._entries = str(folder / "entries")

    @classmethod
    def default(cls) -> "Cache":
        mib = os.environ.get("JUDGE_CACHE_MIB") or str(DEFAULT_MIB)
        if not mib.isdecimal() or int(mib) == 0:
            raise UsageError(f"JUDGE_CACHE_MIB is '{mib}'. Set it to a number of MiB, such as 500.")
        return cls(locations.cache_folder(), int(mib) << 20)

    def find(self, key: str) -> str | None:
        """The entry's path, whose last part is its digest. The content is not checked."""
        entry = f"{self._entries}/{key}"
        try:
            names = os.listdir(entry)
            os.utime(entry)
        except OSError:
            return None
        return f"{entry}/{names[0]}" if names else None

    def open(self, key: str) -> BinaryIO | None:
        """The entry, if it is there and intact. It stays readable even if it is then evicted."""
        if not (path := self.find(key)):
            return None
        with contextlib.suppress(OSError), contextlib.ExitStack() as on_failure:
            file = on_failure.enter_context(open(path, "rb", buffering=0))
            if digest_of(iter(lambda: file.read(1 << 16), b"")) == os.path.basename(path):
                file.seek(0)
                on_failure.pop_all()
                return file
        self.discard(key)
        return None

    def read(self, key: str) -> bytes | None:
        if not (file := self.open(key)):
            return None
        with file:
            return file.read()

    def store(self, key: str, chunks: Iterable[bytes]) -> str:
        """Add an entry whole or not at all, and return its digest. The first to store wins."""
        with self._drafted(key) as draft:
            digest = write_hashed(draft / "content", chunks)
            move_into_place(draft / "content", draft / digest)
        return digest

    def replace(self, key: str, content: bytes) -> None:
        self.discard(key)
        self.store(key, [content])

    def folder_for(self, key: str, fill: Callable[[Path], None]) -> Path:
        """An entry that is a whole folder, made by `fill` unless it is there and unchanged."""
        stored = self.find(key)
        if stored and os.path.basename(stored) == _survey(stored)[0]:
            return Path(stored)
        if stored:
            self.discard(key)
        with self._drafted(key) as draft:
            (content := draft / "content").mkdir()
            fill(content)
            move_into_place(content, draft / _survey(str(content))[0])
        return Path(self.find(key) or "")

    def discard(self, key: str) -> None:
        shutil.rmtree(f"{self._entries}/{key}", ignore_errors=True)

    @contextlib.contextmanager
    def claim(self, task: str, waits: bool = False) -> Iterator[bool]:
        """Yield whether this process is the only one doing `task`."""
        from filelock import FileLock, Timeout  # slow to import, and few commands get here

        lock = FileLock(self.folder / f"{task}.lock")
        with self._writing(), contextlib.suppress(Timeout):
            lock.acquire(blocking=waits)
        try:
            yield lock.is_locked
        finally:
            lock.release()

    def size_bytes(self) -> int:
        return sum(size for _, size, _ in self._inventory())

    @contextlib.contextmanager
    def _drafted(self, key: str) -> Iterator[Path]:
        """A folder that becomes the entry if all goes well."""
        with self._writing():
            draft = tempfile.mkdtemp(prefix="draft-", dir=self._entries)
            try:
                yield Path(draft)
                _, size = _survey(draft)
                with contextlib.suppress(OSError):  # Windows replaces not even an empty folder
                    os.rmdir(f"{self._entries}/{key}")
                with contextlib.suppress(OSError):
                    move_into_place(draft, f"{self._entries}/{key}")
            finally:
                shutil.rmtree(draft, ignore_errors=True)
            self._note_growth(size)

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            os.makedirs(self.folder, mode=0o700, exist_ok=True)
            os.makedirs(self._entries, mode=0o700, exist_ok=True)
            yield
        except OSError as error:
            raise JudgeError(
                f"Cannot write to the cache in {self.folder}: {error.strerror}. "
                "Free some space, or set JUDGE_HOME to a folder that you can write to."
            ) from error

    def _note_growth(self, size: int) -> None:
        """Trim once per tenth of the limit written, since trimming lists every entry."""
        with open(self.folder / "growth", "ab") as tally:
            tally.write(b"." * (size // 4096 + 1))
            tally.flush()
            if tally.tell() * 4096 < self.limit_bytes // 10:
                return
            tally.truncate(0)
        room = self.limit_bytes * 9 // 10
        for used_at, size, name in sorted(self._inventory(), reverse=True):
            if name.startswith("draft-"):
                if used_at < time.time() - ABANDONED_AFTER_SECONDS:
                    self.discard(name)
            elif size > room and not self._may_be_in_use(name, used_at):
                self.discard(name)
            else:
                room -= size

    def _may_be_in_use(self, key: str, used_at: float) -> bool:
        """An open file outlives its entry, but a folder's files are opened one by one."""
        is_recent = used_at > time.time() - FOLDER_KEPT_SECONDS
        return is_recent and any(Path(self._entries, key).glob("*/"))

    def _inventory(self) -> Iterator[tuple[float, int, str]]:
        """Each entry's last use, size and name."""
        for name in os.listdir(self._entries) if os.path.isdir(self._entries) else ():
            entry = f"{self._entries}/{name}"
            with contextlib.suppress(OSError):  # another judge has just removed it
                yield os.path.getmtime(entry), _survey(entry)[1], name


def _survey(folder: str) -> tuple[str, int]:
    """A hash of the files' names, sizes and times, and the room that they take."""
    files = sorted(
        (os.path.relpath(parent, folder), name, status.st_size, status.st_mtime_ns)
        for parent, _, names in os.walk(folder)
        for name in names
        for status in [os.lstat(f"{parent}/{name}")]
    )
    room = sum(size + ENTRY_OVERHEAD for _, _, size, _ in files)
    return cache_key(files)[:SURVEY_CHARACTERS], room
