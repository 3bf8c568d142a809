"""Judges a file against a problem, both as the user named them."""

from __future__ import annotations

import contextlib
from pathlib import Path
from typing import TYPE_CHECKING

from judge.engine.options import Listener, Options, ignore
from judge.errors import UsageError
from judge.languages.host import Host
from judge.languages.start import start_program
from judge.languages.table import language_named, language_of
from judge.problem.search import find_problem, search_path
from judge.source import read_source

if TYPE_CHECKING:
    from judge.engine.report import Report

MAX_JOBS = 256
MAX_TIME_FACTOR = 100


def submit(
    problem: str | Path,
    file: str | Path,
    options: Options = Options(),  # noqa: B008 (immutable)
    *,
    language: str | None = None,
    problems: str | Path | None = None,
    on_progress: Listener = ignore,
) -> Report:
    """Raises UsageError for a bad request, and JudgeError if the tests cannot be made or run."""
    if not 0 < options.time_factor <= MAX_TIME_FACTOR:
        raise UsageError(f"The time factor must be above 0 and at most {MAX_TIME_FACTOR}.")
    if options.jobs is not None and not 1 <= options.jobs <= MAX_JOBS:
        raise UsageError(f"The number of jobs must be from 1 to {MAX_JOBS}.")
    folders = search_path(problems)
    folder = find_problem(problem, folders)
    source = read_source(Path(file))
    chosen = language_named(language) if language else language_of(source.name)
    host = Host.detect(hide=[folder, folder.parent, *folders])
    with contextlib.closing(start_program(source, chosen, host, options.fresh)) as program:
        # Imported only now, while the program's launcher starts on another core.
        from judge.engine.session import Session
        from judge.problem.loader import load_problem

        with contextlib.closing(Session(load_problem(folder), host)) as session:
            return session.judge(program, options, on_progress)
