"""`judge site` and `judge serve`."""

import click

from judge.cli import options

set_argument = click.argument("set_name", metavar="[SET]", required=False, type=click.Path())
solutions_option = click.option(
    "--solutions", is_flag=True, help="Include editorials and reference code."
)


@click.command()
@set_argument
@click.option("--out", required=True, type=click.Path(), metavar="DIR", help="Where to write it.")
@solutions_option
@options.templates_option
@options.problems_option
def site(set_name: str | None, out: str, solutions: bool, templates: str | None) -> None:
    """Build a problem set as static HTML."""
    from pathlib import Path

    from judge.problem.sets import load_set
    from judge.site.build import site_files
    from judge.site.leftovers import refuse_leftover_solutions
    from judge.site.publish import publish
    from judge.site.theme import Theme
    from judge.terminal.text import printable

    def tell(note: str) -> None:
        click.echo(printable(note), err=True)

    chosen = load_set(set_name, options.problem_folders())
    if not solutions:
        refuse_leftover_solutions(Path(out))
    files = site_files(chosen, Theme(Path(templates) if templates else None), solutions, tell)
    for path in publish(files, Path(out)):
        tell(f"Kept {path}, which is outdated but has been edited.")
    click.echo(printable(f"Wrote {len(chosen.folders)} problems. Open {Path(out, 'index.html')}"))


@click.command()
@set_argument
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8642 if free.")
@solutions_option
@options.templates_option
@options.problems_option
def serve(set_name: str | None, port: int | None, solutions: bool, templates: str | None) -> None:
    """Solve a problem set in your browser."""
    import functools
    from pathlib import Path

    from judge.problem.sets import load_set
    from judge.site import listen
    from judge.site.theme import Theme

    def announce(address: str) -> None:
        click.echo(f"Open {address}\nWhoever has this address can run code as you. Ctrl-C stops.")

    load = functools.partial(load_set, set_name, options.problem_folders())
    load()
    listen.serve(load, Theme(Path(templates) if templates else None), solutions, port, announce)
    raise click.Abort
