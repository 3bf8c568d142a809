"""`judge bundle`."""

import click

from judge.cli import options


@click.command()
@options.file_argument
@options.language_option
def bundle(file: str, lang: str | None) -> None:
    """Print FILE with its own headers or modules inside."""
    import sys
    from pathlib import Path

    from judge.practice.bundle import bundled
    from judge.terminal.text import printable

    code, missing = bundled(Path(file), lang)
    if sys.stdout.isatty():
        click.echo("\t".join(map(printable, code.decode().split("\t"))), nl=False)
    else:
        click.echo(code, nl=False)
    for name in missing:
        remedy = "If it is yours, correct its path or add its folder to CPLUS_INCLUDE_PATH."
        click.echo(printable(f"{name} was not found, so it is still included. {remedy}"), err=True)
