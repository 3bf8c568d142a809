"""`judge history` and `judge progress`."""

import sys

import click

from judge.cli import options

Number = click.IntRange(1, 2**62)


@click.command()
@click.argument("problem", required=False, shell_complete=options.complete_problem)
@click.option("--limit", type=Number, default=20, metavar="N", help="List the last N (default 20).")
@click.option("--show", "shown", type=Number, metavar="N", help="Print the source of attempt N.")
@click.option("--restore", type=Number, metavar="N", help="Write it to a new file.")
@click.option("--out", type=click.Path(), metavar="FILE", help="The name for --restore.")
@options.problems_option
def history(
    problem: str | None, limit: int, shown: int | None, restore: int | None, out: str | None
) -> None:
    """List past attempts, or bring back a source."""
    from pathlib import Path

    from judge.practice.history import past_attempts, source_of
    from judge.practice.starter import write_new
    from judge.problem.search import find_problem, problem_id
    from judge.terminal.history import history_as_text
    from judge.terminal.text import printable

    if out and not restore:
        raise click.UsageError("--out goes with --restore N.")
    if shown:
        _, source = source_of(shown)
        readable = printable(source.decode(errors="backslashreplace").expandtabs(4))
        click.echo(readable if sys.stdout.isatty() else source, nl=False)
    elif restore:
        name, source = source_of(restore)
        original = Path(Path(name).name)
        path = write_new(Path(out or f"{original.stem}-{restore}{original.suffix}"), source)
        click.echo(printable(f"Wrote {path}"))
    else:
        attempts = past_attempts(problem, limit)
        if problem and not attempts:  # a folder, or a misspelt id
            folder = find_problem(problem, options.problem_folders())
            attempts = past_attempts(problem_id(folder), limit)
        click.echo(history_as_text(attempts))


@click.command()
@options.problems_option
def progress() -> None:
    """Show what is solved by topic, and what to try next."""
    from judge.practice.history import standings
    from judge.practice.progress import overview
    from judge.problem.catalogue import read_catalogue
    from judge.terminal.history import progress_as_text

    catalogue = read_catalogue(options.problem_folders())
    problems = {name: listing for name, listing in catalogue.items() if listing}
    click.echo(progress_as_text(overview(problems, standings())))
