"""The sources and results of one class, kept in its output folder as they arrive."""

import contextlib
import sqlite3
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from judge.classroom.grading.jobs import Result
from judge.core.hashing import digest_of
from judge.core.source import Source
from judge.errors import JudgeError, UsageError
from judge.storage.database import migrate, remedy_for

FILE_NAME = "results.sqlite"
MIGRATIONS = (
    (
        "CREATE TABLE sources (digest TEXT PRIMARY KEY, content BLOB NOT NULL)",
        """CREATE TABLE results (
            job TEXT PRIMARY KEY,
            is_final INTEGER NOT NULL,
            result BLOB NOT NULL
        )""",
    ),
    (
        # Earlier results name no setup, so they stay in the file but are never taken as current.
        "ALTER TABLE results ADD COLUMN setup TEXT NOT NULL DEFAULT ''",
        "CREATE TABLE programs (digest TEXT PRIMARY KEY, listing TEXT NOT NULL)",
    ),
)


class Listing(msgspec.Struct):
    """A program, whose files are rows of `sources`."""

    files: dict[str, str]  # digests by name, from the file that it starts at
    units: tuple[str, ...]


class Store:
    """One process has it at a time. Any thread may use it."""

    def __init__(self, out: Path) -> None:
        self._path = out / FILE_NAME
        self._lock = threading.Lock()
        with self._explained():
            self._database = sqlite3.connect(
                self._path, timeout=0, isolation_level=None, check_same_thread=False
            )
            # Held alone, the log needs no shared memory, which network disks lack.
            for setting in "locking_mode = EXCLUSIVE", "journal_mode = WAL", "synchronous = NORMAL":
                self._database.execute(f"PRAGMA {setting}")
            migrate(self._database, MIGRATIONS, str(self._path))

    def keep_program(self, source: Source) -> str:
        """Returns its digest."""
        files = {name: digest_of([content]) for name, content in source.files}
        for name, content in source.files:
            self._run("INSERT OR IGNORE INTO sources VALUES (?, ?)", files[name], content)
        listing = msgspec.json.encode(Listing(files, source.units))
        digest = digest_of([listing])
        self._run("INSERT OR IGNORE INTO programs VALUES (?, ?)", digest, listing.decode())
        return digest

    def program(self, digest: str) -> Source:
        (text,) = self._run("SELECT listing FROM programs WHERE digest = ?", digest)
        listing = msgspec.json.decode(text, type=Listing)
        (name, content), *helpers = (
            (name, self._run("SELECT content FROM sources WHERE digest = ?", digest)[0])
            for name, digest in listing.files.items()
        )
        return Source(name, content, tuple(helpers), listing.units)

    def keep(self, result: Result) -> None:
        row = result.job, result.is_final, msgspec.json.encode(result), result.setup
        self._run("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?)", *row)

    def final_setup(self, job: str) -> str | None:
        """The setup under which the job got a grade, if it has one."""
        row = self._run("SELECT setup FROM results WHERE job = ? AND is_final", job)
        return row[0] if row else None

    def result(self, job: str) -> Result:
        row = self._run("SELECT result FROM results WHERE job = ?", job)
        with self._explained():
            return msgspec.json.decode(row[0], type=Result)

    def forget_results(self) -> None:
        self._run("DELETE FROM results")

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def _run(self, statement: str, *values: object) -> Any:
        with self._lock, self._explained():
            return self._database.execute(statement, values).fetchone()

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, msgspec.DecodeError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                message = f"Another `judge grade` is writing to {self._path.parent}. Let it finish."
                raise UsageError(message) from None
            raise JudgeError(f"Cannot use {self._path}: {error}. {remedy_for(error)}") from error
