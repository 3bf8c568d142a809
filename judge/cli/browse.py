"""`judge list`, `show` and `hint`."""

import sys

import click

from judge.cli import options


@click.command("list")
@click.option("--tag", "tags", multiple=True, metavar="TAG", help="Only problems with this tag.")
@click.option("--difficulty", type=click.Choice(["easy", "medium", "hard"], case_sensitive=False))
@options.problems_option
def list_problems(tags: tuple[str, ...], difficulty: str | None) -> None:
    """List the problems, and mark those solved."""
    import shutil

    from judge.errors import JudgeError
    from judge.practice.progress import standings_in
    from judge.problem.catalogue import filtered, read_catalogue
    from judge.terminal.catalogue import catalogue_as_text
    from judge.terminal.text import printable

    folders = options.problem_folders()
    catalogue = filtered(read_catalogue(folders), tags, difficulty)
    try:
        marks = standings_in(catalogue, folders)
    except JudgeError as error:
        marks = {}
        click.echo(printable(f"Solved problems are not marked. {error}"), err=True)
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
    click.echo(catalogue_as_text(catalogue, marks, width) if catalogue else "No problem matches.")


@click.command()
@options.problem_argument
@options.problems_option
def show(problem: str) -> None:
    """Show a problem's statement."""
    from judge.practice.samples import load_with_sample_outputs
    from judge.terminal.statement import statement_as_text
    from judge.terminal.text import printable

    found = load_with_sample_outputs(options.found(problem))
    click.echo(statement_as_text(found))
    for note in found.notes:
        click.echo(printable(note), err=True)


@click.command()
@options.problem_argument
@click.option("--editorial", is_flag=True, help="Show the whole solution's explanation.")
@click.option("--mend", is_flag=True, help="Show the edit that was found for your last attempt.")
@options.problems_option
def hint(problem: str, editorial: bool, mend: bool) -> None:
    """Open the next hint, the editorial, or the edit that mends your program."""
    from judge.practice.history import last_mend, take_hint
    from judge.practice.identity import ProblemHere
    from judge.terminal.mend import mend_as_text
    from judge.terminal.statement import editorial_as_text, hints_as_text

    found = options.loaded(problem)
    here = ProblemHere(options.found(problem), found.definition.title)
    if mend:
        click.echo(mend_as_text(*last_mend(here)))
    if editorial:
        click.echo(editorial_as_text(found))
    if not mend and not editorial:
        click.echo(hints_as_text(found, take_hint(here, len(found.definition.hints))))
