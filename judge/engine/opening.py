"""A file and a problem, both as the user named them, made ready to run."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from judge.core.extras import Extras
from judge.core.source import Driver, Source
from judge.engine.options import Listener, Options, check_time_factor, ignore
from judge.engine.submission import Submission
from judge.errors import UsageError
from judge.languages.choose import language_named, language_of
from judge.languages.host import Host
from judge.languages.language import Language
from judge.languages.projects import read_program
from judge.languages.start import start_program
from judge.problem.search import (
    find_problem,
    may_include_files,
    peek,
    problem_around,
    search_path,
)

if TYPE_CHECKING:
    from judge.core.report import Report
    from judge.languages.program import Program

MAX_JOBS = 256


@contextlib.contextmanager
def open_submission(
    problem: str | Path | None,
    file: str | Path | Source,
    options: Options = Options(),
    *,
    language: str | None = None,
    problems: str | Path | None = None,
    extras: Extras | None = None,
) -> Iterator[Submission]:
    """With no `problem`, the tests are the samples that lie beside the file."""
    _check(options)
    folders = search_path(problems)
    path = Path(file.name if isinstance(file, Source) else file)
    found = problem_around(path) if problem is None else find_problem(problem, folders)
    folder = found or path.absolute().parent
    source = file if isinstance(file, Source) else read_program(path, language)
    chosen = _language_for(source, language, options)
    host = Host.detect(hide=[folder, folder.parent, *folders])
    with contextlib.ExitStack() as stack:

        def started(source: Source) -> Program:
            program = start_program(source, chosen, host, options.fresh)
            stack.callback(program.close)
            program.start_building()
            return program

        # A program that the problem may add to must wait for it. A driver's launcher need not.
        program = None
        if driver := _likely_driver(folder):
            host = stack.enter_context(host.sharing_launchers())
            start_program(source._replace(driver=driver), chosen, host, options.fresh).close()
        elif not may_include_files(folder):
            program = started(source)
        # Imported only now, while the program is being built on another core.
        from judge.engine.session import Session
        from judge.languages.admission import as_submitted
        from judge.problem.loader import load_for

        loaded = load_for(path, found, extras or Extras(), is_named=problem is not None)
        session = stack.enter_context(contextlib.closing(Session(loaded, host)))
        whole = as_submitted(source, chosen, loaded)
        if whole != source and loaded.is_foreign:
            host.require_confinement("A package's programs")
        if not program or whole != source:
            program = started(whole)
        yield Submission(
            session, program, options, source, may_use_pypy=not language, problem_path=folder
        )


def submit(
    problem: str | Path,
    file: str | Path,
    options: Options = Options(),
    *,
    language: str | None = None,
    problems: str | Path | None = None,
    on_progress: Listener = ignore,
) -> Report:
    """Raises UsageError for a bad request, and JudgeError if the tests cannot be made or run."""
    with open_submission(problem, file, options, language=language, problems=problems) as opened:
        return opened.judge(on_progress)


def _check(options: Options) -> None:
    check_time_factor(options.time_factor)
    if options.jobs is not None and not 1 <= options.jobs <= MAX_JOBS:
        raise UsageError(f"The number of jobs must be from 1 to {MAX_JOBS}.")


def _language_for(source: Source, named: str | None, options: Options) -> Language:
    language = language_named(named) if named else language_of(source.name)
    if not options.debug:
        return language
    from judge.languages.debugging import local_variant

    return local_variant(language)


def _likely_driver(folder: Path) -> Driver | None:
    """Good enough to choose a launcher by."""
    hint = peek(folder, "function") or peek(folder, "imports")
    return Driver(hint) if hint else None
