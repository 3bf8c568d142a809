"""The sources and results of one class, kept in its output folder as they arrive."""

import contextlib
import sqlite3
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from judge.classroom.jobs import Result
from judge.core.hashing import digest_of
from judge.errors import JudgeError, UsageError
from judge.storage.database import migrate, remedy_for

FILE_NAME = "results.sqlite"
MANIFEST = ".judge-grades.json"  # of the other files in the folder
MIGRATIONS = (
    (
        "CREATE TABLE sources (digest TEXT PRIMARY KEY, content BLOB NOT NULL)",
        """CREATE TABLE results (
            job TEXT PRIMARY KEY,
            is_final INTEGER NOT NULL,
            result BLOB NOT NULL
        )""",
    ),
)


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

    def keep_source(self, content: bytes) -> str:
        digest = digest_of([content])
        self._run("INSERT OR IGNORE INTO sources VALUES (?, ?)", digest, content)
        return digest

    def source(self, digest: str) -> bytes:
        return bytes(self._run("SELECT content FROM sources WHERE digest = ?", digest)[0])

    def keep(self, result: Result) -> None:
        row = result.job, result.is_final, msgspec.json.encode(result)
        self._run("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", *row)

    def is_settled(self, job: str) -> bool:
        return bool(self._run("SELECT 1 FROM results WHERE job = ? AND is_final", job))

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
