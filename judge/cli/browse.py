"""`judge list` and `judge show`."""

import click

from judge.cli.options import chosen_problems, problems_option


@click.command("list")
@problems_option
def list_problems() -> None:
    """List the problems."""
    from judge.problem.catalogue import read_catalogue
    from judge.problem.search import search_path
    from judge.render.catalogue import catalogue_as_text

    click.echo(catalogue_as_text(read_catalogue(search_path(chosen_problems()))))


@click.command()
@click.argument("problem")
@problems_option
def show(problem: str) -> None:
    """Show the statement of PROBLEM, an id or a folder."""
    from judge.problem.loader import load_problem
    from judge.problem.search import find_problem, search_path
    from judge.render.statement import statement_as_text

    folder = find_problem(problem, search_path(chosen_problems()))
    click.echo(statement_as_text(load_problem(folder)))
