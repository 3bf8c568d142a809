"""Every submission with its source, and the hints taken, in SQLite."""

import contextlib
import sqlite3
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from judge.core.hashing import digest_of
from judge.core.report import Report
from judge.core.source import Source, in_one_folder
from judge.errors import JudgeError, UsageError
from judge.practice.identity import ProblemHere, Sighting, storable
from judge.storage import locations
from judge.storage.database import migrate, remedy_for

WAIT_SECONDS = 30
# Identity 0 is that of rows stored with an id alone. They count for every problem of that id.
OF_PROBLEM = "problem = ? AND identity IN (0, ?)"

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
    (
        """CREATE TABLE sightings (
            problem TEXT NOT NULL,
            identity INTEGER NOT NULL,
            place TEXT NOT NULL,
            title TEXT NOT NULL,
            text TEXT NOT NULL,
            rest TEXT NOT NULL,
            PRIMARY KEY (problem, identity, place)
        )""",
        "ALTER TABLE attempts ADD COLUMN identity INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE attempts ADD COLUMN mend TEXT",
        "DROP INDEX attempts_by_problem",
        "CREATE INDEX attempts_by_problem ON attempts (problem, identity, number, verdict)",
        "ALTER TABLE hints RENAME TO hints_by_id",
        """CREATE TABLE hints (
            problem TEXT NOT NULL,
            identity INTEGER NOT NULL,
            taken INTEGER NOT NULL,
            PRIMARY KEY (problem, identity)
        )""",
        "INSERT INTO hints SELECT problem, 0, taken FROM hints_by_id",
        "DROP TABLE hints_by_id",
        "CREATE TABLE contents (digest TEXT PRIMARY KEY, content BLOB NOT NULL)",
        """CREATE TABLE other_files (
            attempt INTEGER NOT NULL REFERENCES attempts,
            name TEXT NOT NULL,
            digest TEXT NOT NULL REFERENCES contents,
            PRIMARY KEY (attempt, name)
        )""",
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


def record(problem: ProblemHere, report: Report, source: Source) -> int:
    """Returns the attempt's number."""
    columns = "submitted_at, problem, file, language, verdict, score, max_score, source, identity"
    names = problem.id, storable(source.name), report.language
    result = str(report.verdict), report.score, report.max_score
    with _transaction() as database:
        number: int = (
            database.execute(
                f"INSERT INTO attempts ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (time.time(), *names, *result, source.content, _sight(database, problem)),
            ).lastrowid
            or 0
        )
        for name, content in source.other_files:
            digest = digest_of([content])
            database.execute("INSERT OR IGNORE INTO contents VALUES (?, ?)", (digest, content))
            row = number, storable(name), digest
            database.execute("INSERT INTO other_files VALUES (?, ?, ?)", row)
    return number


def record_mend(number: int, mended_source: str) -> None:
    with _transaction() as database:
        database.execute("UPDATE attempts SET mend = ? WHERE number = ?", (mended_source, number))


def last_mend(problem: ProblemHere) -> tuple[Source, str]:
    """The problem's last attempt, and its mended text. Raises UsageError if there is none."""
    query = f"SELECT number, verdict, mend FROM attempts WHERE {OF_PROBLEM} ORDER BY number DESC"
    with _database(creates=False) as database:
        row = database.execute(query, (problem.id, _identity(database, problem))).fetchone()
    if not row:
        raise UsageError(
            f"You have not submitted to {problem.id} yet, so there is nothing to mend."
        )
    number, verdict, mend = row
    if verdict == "AC":
        raise UsageError(f"Your last attempt at {problem.id} was accepted, so it needs no mend.")
    if mend is None:
        raise UsageError(
            f"No small edit was found for your last attempt at {problem.id}. To search for longer, "
            "submit it again with --explain 30. Without --mend, this opens the problem's own hints."
        )
    return source_of(number), mend


def past_attempts(problem: ProblemHere | str | None, limit: int) -> list[PastAttempt]:
    """The newest first: of one problem, of all that have an id, or of all."""
    with _database(creates=False) as database:
        values: tuple[object, ...]
        if isinstance(problem, ProblemHere):
            condition, values = OF_PROBLEM, (problem.id, _identity(database, problem))
        else:
            condition, values = ("problem = ?", (storable(problem),)) if problem else ("TRUE", ())
        query = f"""SELECT {", ".join(PastAttempt._fields)} FROM attempts WHERE {condition}
            ORDER BY number DESC LIMIT ?"""
        return [PastAttempt(*row) for row in database.execute(query, (*values, limit))]


def source_of(number: int) -> Source:
    with _database(creates=False) as database:
        query = "SELECT file, source FROM attempts WHERE number = ?"
        if not (row := database.execute(query, (number,)).fetchone()):
            raise UsageError(f"There is no attempt {number}. `judge history` lists them.")
        query = "SELECT name, content FROM other_files NATURAL JOIN contents WHERE attempt = ?"
        name, content = row
        return in_one_folder(name, content, database.execute(query, (number,)).fetchall())


def standings(problems: Iterable[ProblemHere]) -> dict[str, Standing]:
    """By id, for those that have been attempted."""
    query = f"""SELECT max(verdict = 'AC'), count(*), max(number)
        FROM attempts WHERE {OF_PROBLEM} AND verdict != 'JE'"""
    found = {}
    with _database(creates=False) as database:
        for problem in problems:
            which = problem.id, _identity(database, problem)
            is_solved, attempts, latest = database.execute(query, which).fetchone()
            if attempts:
                found[problem.id] = Standing(bool(is_solved), attempts, latest)
    return found


def take_hint(problem: ProblemHere, available: int) -> int:
    """How many of the problem's hints are now open."""
    with _transaction() as database:
        which = problem.id, _sight(database, problem)
        query = f"SELECT coalesce(max(taken), 0) + 1 FROM hints WHERE {OF_PROBLEM}"
        (taken,) = database.execute(query, which).fetchone()
        database.execute("REPLACE INTO hints VALUES (?, ?, ?)", (*which, taken))
    return min(available, int(taken))


def _identity(database: sqlite3.Connection, problem: ProblemHere) -> int | None:
    query = f"SELECT {', '.join(Sighting._fields)} FROM sightings WHERE problem = ?"
    rows = database.execute(f"{query} ORDER BY rowid DESC", (problem.id,))
    return problem.identity_among([Sighting(*row) for row in rows])


def _sight(database: sqlite3.Connection, problem: ProblemHere) -> int:
    """Notes how the problem looks now, and returns its identity."""
    unused = "SELECT coalesce(max(identity), 0) + 1 FROM sightings"
    identity: int = _identity(database, problem) or database.execute(unused).fetchone()[0]
    row = problem.id, identity, problem.place, problem.title, *problem.fingerprint
    database.execute("REPLACE INTO sightings VALUES (?, ?, ?, ?, ?, ?)", row)
    return identity


@contextlib.contextmanager
def _transaction() -> Iterator[sqlite3.Connection]:
    with _database() as database:
        database.execute("BEGIN IMMEDIATE")
        yield database
        database.execute("COMMIT")


@contextlib.contextmanager
def _database(creates: bool = True) -> Iterator[sqlite3.Connection]:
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
