"""SQLite files that every later release must be able to open."""

import sqlite3
from collections.abc import Sequence

from judge.errors import JudgeError


def migrate(database: sqlite3.Connection, steps: Sequence[Sequence[str]], what: str) -> None:
    """Step n takes a file from version n to n + 1. Released steps never change."""

    def version() -> int:
        return int(database.execute("PRAGMA user_version").fetchone()[0])

    if version() == len(steps):
        return
    database.execute("BEGIN IMMEDIATE")  # another judge may be doing the same
    if (found := version()) > len(steps):
        raise JudgeError(f"{what} is from a newer judge. Upgrade this one.")
    for step in steps[found:]:
        for statement in step:
            database.execute(statement)
    database.execute(f"PRAGMA user_version = {len(steps)}")
    database.execute("COMMIT")


def remedy_for(error: Exception) -> str:
    is_damaged = type(error) is sqlite3.DatabaseError
    return "Move it aside to start a new one." if is_damaged else "Check space and access."
