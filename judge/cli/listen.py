"""`judge listen`."""

import click


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Default: one that it sends to."
)
@click.option("--lang", metavar="LANGUAGE", help="Of the starter (default: your template's).")
@click.option(
    "--template", type=click.Path(), metavar="FILE", help="Default: template.cpp or the like."
)
def listen(port: int | None, lang: str | None, template: str | None) -> None:
    """Take problems from Competitive Companion into folders here."""
    from pathlib import Path

    from judge.companion import server
    from judge.companion.folders import choose_starter, write_folder
    from judge.companion.message import Message
    from judge.terminal.shell import command_line
    from judge.terminal.text import bold, counted, one_line

    starter = choose_starter(Path(), lang, Path(template) if template else None)

    def take(message: Message) -> None:
        title, source, sample_count, remarks = write_folder(message, Path(), starter)
        choice = (
            [] if source.suffix in starter.language.suffixes else ["--lang", starter.language.id]
        )
        command = command_line(["judge", "test", str(source), *choice])
        click.echo(
            f"{bold(one_line(title))}, {counted(sample_count, 'sample')}: {one_line(command)}"
        )
        for remark in remarks:
            click.echo(f"  {remark}")

    listener = server.open_port(port)
    click.echo(
        f"Listening on port {listener.getsockname()[1]}. Press the extension's button on a "
        "problem or a contest. Ctrl-C stops."
    )
    server.serve(listener, take, lambda why: click.echo(one_line(why), err=True))
    raise click.Abort
