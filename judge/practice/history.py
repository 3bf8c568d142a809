"""Every submission with its source, and the hints taken, in SQLite."""

import contextlib
import sqlite3
import time
from collections.abc import Iterator
from typing import NamedTuple

from judge.core.report import Report
from judge.errors import JudgeError, UsageError
from judge.storage import locations
from judge.storage.database import migrate, remedy_for

WAIT_SECONDS = 30

MIGRATIONS = (
    (
        """CREATE TABLE attempts (
            number INTEGER PRIMARY KEY,
            submitted_at REAL NOT NULL,
            problem TEXT NOT NULL,
            file TEXT NOT NULL,
            language TEXT NOT NULL,
            verdict TEXT NOT NULL,
            score REAL NOT NULL,
            max_score REAL NOT NULL,
            source BLOB NOT NULL
        )""",
        "CREATE INDEX attempts_by_problem ON attempts (problem, number, verdict)",
        "CREATE TABLE hints (problem TEXT PRIMARY KEY, taken INTEGER NOT NULL)",
    ),
)


class PastAttempt(NamedTuple):
    number: int
    submitted_at: float
    problem: str
    file: str
    language: str
    verdict: str
    score: float
    max_score: float

    @property
    def when(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.submitted_at))


class Standing(NamedTuple):
    is_solved: bool
    attempts: int
    latest: int  # the number of the last attempt


def record(report: Report, source: bytes) -> None:
    names = [_storable(name) for name in (report.problem, report.file)]
    result = report.language, str(report.verdict), report.score, report.max_score
    with _database() as database:
        database.execute(
            "INSERT INTO attempts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
            (time.time(), *names, *result, source),
        )


def try_to_record(report: Report, source: bytes) -> str | None:
    """A warning if it failed, which must not cost the learner the verdict."""
    try:
        record(report, source)
    except JudgeError as error:
        return f"This attempt was not recorded. {error}"
    return None


def past_attempts(problem: str | None, limit: int) -> list[PastAttempt]:
    """The newest first."""
    where, values = ("WHERE problem = ?", [_storable(problem)]) if problem else ("", [])
    query = f"SELECT {', '.join(PastAttempt._fields)} FROM attempts {where} ORDER BY number DESC"
    with _database(creates=False) as database:
        return [PastAttempt(*row) for row in database.execute(f"{query} LIMIT ?", (*values, limit))]


def source_of(number: int) -> tuple[str, bytes]:
    """An attempt's file name and content."""
    with _database(creates=False) as database:
        query = "SELECT file, source FROM attempts WHERE number = ?"
        if not (row := database.execute(query, (number,)).fetchone()):
            raise UsageError(f"There is no attempt {number}. `judge history` lists them.")
    return row[0], row[1]


def standings() -> dict[str, Standing]:
    query = """SELECT problem, max(verdict = 'AC'), count(*), max(number)
        FROM attempts WHERE verdict != 'JE' GROUP BY problem"""
    with _database(creates=False) as database:
        return {name: Standing(bool(ac), *rest) for name, ac, *rest in database.execute(query)}


def take_hint(problem: str, available: int) -> int:
    """How many of the problem's hints are now open."""
    problem = _storable(problem)
    with _database() as database:
        database.execute(
            "INSERT INTO hints VALUES (?, 1) ON CONFLICT (problem) DO UPDATE SET taken = taken + 1",
            (problem,),
        )
        query = "SELECT taken FROM hints WHERE problem = ?"
        return min(available, int(database.execute(query, (problem,)).fetchone()[0]))


def _storable(name: str) -> str:
    return name.encode(errors="backslashreplace").decode()  # file names need not be UTF-8


@contextlib.contextmanager
def _database(creates: bool = True) -> Iterator[sqlite3.Connection]:
    """Each statement is a transaction of its own."""
    path = locations.data_folder() / "history.sqlite"
    try:
        if creates:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)
        place = path if path.exists() else ":memory:"
        connection = sqlite3.connect(place, timeout=WAIT_SECONDS, isolation_level=None)
        with contextlib.closing(connection) as database:
            migrate(database, MIGRATIONS, f"The history in {path}")
            yield database
    except (OSError, sqlite3.Error) as error:
        remedy = remedy_for(error)
        raise JudgeError(f"Cannot use the history in {path}: {error}. {remedy}") from error
