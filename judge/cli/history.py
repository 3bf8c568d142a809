"""`judge history` and `judge progress`."""

import sys
from typing import TYPE_CHECKING

import click

from judge.cli import options

if TYPE_CHECKING:
    from judge.practice.history import PastAttempt

Number = click.IntRange(1, 2**62)


@click.command()
@click.argument("problem", required=False, shell_complete=options.complete_problem)
@click.option("--limit", type=Number, default=20, metavar="N", help="List the last N (default 20).")
@click.option("--show", "shown", type=Number, metavar="N", help="Print the source of attempt N.")
@click.option("--restore", type=Number, metavar="N", help="Write it to a new file or folder.")
@click.option("--out", type=click.Path(), metavar="PATH", help="The name for --restore.")
@options.problems_option
def history(
    problem: str | None, limit: int, shown: int | None, restore: int | None, out: str | None
) -> None:
    """List past attempts, or bring back a source."""
    from pathlib import Path

    from judge.practice.history import source_of
    from judge.practice.starter import restore_source
    from judge.terminal.history import history_as_text, source_as_text
    from judge.terminal.text import printable

    if out and not restore:
        raise click.UsageError("--out goes with --restore N.")
    if shown:
        source = source_of(shown)
        is_exact = not sys.stdout.isatty() and not source.helpers
        click.echo(source.content if is_exact else source_as_text(source), nl=False)
    elif restore:
        path = restore_source(source_of(restore), restore, Path(out) if out else None)
        click.echo(printable(f"Wrote {path}"))
    else:
        click.echo(history_as_text(_attempts_at(problem, limit)))


def _attempts_at(name: str | None, limit: int) -> "list[PastAttempt]":
    from judge.errors import JudgeError
    from judge.practice.history import past_attempts
    from judge.practice.identity import ProblemHere

    if not name:
        return past_attempts(None, limit)
    try:
        problem = options.loaded(name)
    except JudgeError:  # it may have been moved or broken since
        if attempts := past_attempts(name, limit):
            return attempts
        raise
    return past_attempts(ProblemHere(options.found(name), problem.definition.title), limit)


@click.command()
@options.problems_option
def progress() -> None:
    """Show what is solved by topic, and what to try next."""
    from judge.practice.progress import overview, standings_in
    from judge.problem.catalogue import read_catalogue
    from judge.terminal.history import progress_as_text

    folders = options.problem_folders()
    catalogue = read_catalogue(folders)
    problems = {name: listing for name, listing in catalogue.items() if listing}
    click.echo(progress_as_text(overview(problems, standings_in(catalogue, folders))))
