"""`judge submit`."""

import click

from judge.cli.options import chosen_problems, jobs_option, json_option, problems_option


@click.command()
@click.argument("problem")
@click.argument("file")
@json_option
@click.option("--all", "run_all", is_flag=True, help="Run every test, even after a failure.")
@click.option("--fresh", is_flag=True, help="Start a new interpreter for each Python test.")
@click.option("--lang", metavar="LANGUAGE", help="python or cpp (default: by the file's suffix).")
@jobs_option
@click.option(
    "--time-factor",
    type=float,
    default=1.0,
    metavar="X",
    help="Multiply the time limit, for a slow machine.",
)
@problems_option
def submit(
    problem: str,
    file: str,
    as_json: bool,
    run_all: bool,
    fresh: bool,
    lang: str | None,
    jobs: int | None,
    time_factor: float,
) -> int:
    """Judge FILE on all the tests of PROBLEM, an id or a folder."""
    from judge import engine
    from judge.render.progress import live_progress
    from judge.verdict import Verdict

    options = engine.Options(run_all, fresh, jobs, time_factor)
    with live_progress() as listener:
        report = engine.submit(
            problem, file, options, language=lang, problems=chosen_problems(), on_progress=listener
        )
    if as_json:
        from judge.render.report_json import report_as_json

        click.echo(report_as_json(report))
    else:
        from judge.render.report_text import report_as_text

        click.echo(report_as_text(report))
    return {Verdict.AC: 0, Verdict.JE: 3}.get(report.verdict, 1)
