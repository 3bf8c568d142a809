"""`judge grade` and `judge worker`."""

import click

from judge.cli import options

LAYOUT_HELP = "Where students' files are, as in '*/{student}/' or '{problem}/{student}.*'."
ENCODING_HELP = "That of a roster or a zip's names, if it is not UTF-8 and is guessed wrongly."
BROKER_HELP = "The workers' Redis, as redis://:PASSWORD@HOST (or set JUDGE_BROKER)."


@click.command()
@click.argument("set_name", metavar="SET", type=click.Path())
@click.argument("submissions", type=click.Path(readable=False))
@click.option("--out", required=True, type=click.Path(), metavar="DIR", help="Where to write it.")
@click.option("--roster", type=click.Path(readable=False), metavar="CSV", help="The class list.")
@click.option("--layout", "layouts", multiple=True, metavar="PATTERN", help=LAYOUT_HELP)
@click.option("--ignore", "ignored", multiple=True, metavar="PATTERN", help="Files to leave out.")
@click.option("--encoding", "encodings", multiple=True, metavar="NAME", help=ENCODING_HELP)
@click.option("--reveal", is_flag=True, help="Let feedback pages show failing hidden tests.")
@click.option("--regrade", is_flag=True, help="Judge everything again, changed or not.")
@click.option("--broker", envvar="JUDGE_BROKER", metavar="URL", help=BROKER_HELP)
@options.jobs_option
@options.time_factor_option
@options.templates_option
@options.problems_option
def grade(
    set_name: str,
    submissions: str,
    out: str,
    roster: str | None,
    layouts: tuple[str, ...],
    ignored: tuple[str, ...],
    encodings: tuple[str, ...],
    reveal: bool,
    regrade: bool,
    broker: str | None,
    jobs: int | None,
    time_factor: float,
    templates: str | None,
) -> int:
    """Grade a class, from a folder or zip of its files."""
    from pathlib import Path

    from judge.classroom import grade as classroom
    from judge.classroom.reports.summary import summary_as_text
    from judge.problem.sets import load_set
    from judge.terminal.progress import live_progress

    folders = options.problem_folders()
    request = classroom.Request(
        chosen=load_set(set_name, folders),
        submissions=Path(submissions),
        out=Path(out),
        roster=Path(roster) if roster else None,
        layouts=layouts,
        ignored=ignored,
        encodings=encodings,
        broker=broker,
        jobs=jobs,
        time_factor=time_factor,
        reveals=reveal,
        regrades=regrade,
        templates=Path(templates) if templates else None,
    )
    with live_progress() as listener:
        summary = classroom.grade(request, folders, listener)
    click.echo(summary_as_text(summary, request.out))
    return summary.exit_status


@click.command()
@click.option("--broker", envvar="JUDGE_BROKER", metavar="URL", help=BROKER_HELP, required=True)
@options.jobs_option
def worker(broker: str, jobs: int | None) -> None:
    """Grade for a `judge grade --broker` elsewhere."""
    from judge.classroom.remote.worker import work
    from judge.engine.parallel import core_count

    work(broker, jobs or core_count(), lambda at: click.echo(f"Waiting for jobs from {at}"))
