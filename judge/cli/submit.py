"""`judge submit` and `judge stress`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from judge.cli import options

if TYPE_CHECKING:
    from judge.core.report import Report


@click.command()
@options.problem_argument
@options.file_argument
@options.json_option
@click.option("--all", "run_all", is_flag=True, help="Run every test, even after a failure.")
@click.option("--fresh", is_flag=True, help="Start a new interpreter for each Python test.")
@options.explain_option
@options.language_option
@options.jobs_option
@options.time_factor_option
@options.problems_option
def submit(
    problem: str,
    file: str,
    as_json: bool,
    run_all: bool,
    fresh: bool,
    explain_seconds: float | None,
    lang: str | None,
    jobs: int | None,
    time_factor: float,
) -> int:
    """Judge FILE on all the tests, and explain a failure."""
    from judge import engine
    from judge.terminal.progress import live_progress
    from judge.terminal.text import printable

    chosen = engine.Options(run_all, fresh, jobs, time_factor)
    folder = options.chosen_problems()
    with engine.open_submission(problem, file, chosen, language=lang, problems=folder) as opened:
        from judge.practice import submitting

        def show_verdict(report: Report, warning: str | None) -> None:
            progress.hide()
            if warning:
                click.echo(printable(warning), err=True)
            if not as_json:
                from judge.terminal.report_text import report_as_text

                click.echo(report_as_text(report))

        with live_progress() as progress:
            report = submitting.submit(opened, progress, show_verdict, explain_seconds)
    if as_json:
        from judge.core.report_json import report_as_json

        click.echo(report_as_json(report))
    elif report.verdict != "AC":
        from judge.terminal.diagnosis import diagnosis_as_text

        if text := diagnosis_as_text(report, problem, file):
            click.echo(f"\n{text}")
    return options.exit_status(report.verdict)


@click.command()
@options.maybe_problem_arguments
@options.program_option("--generator", "Prints a random input; its argument is a seed.")
@options.program_option("--brute", "A slow but sure solution. Without it, only crashes count.")
@click.option(
    "--seconds",
    type=float,
    default=10,
    show_default=True,
    metavar="S",
    help="How long to search.",
)
@click.option("--seed", type=int, metavar="N", help="Repeat an earlier search (default: random).")
@options.extras_options
@options.json_option
@options.explain_option
@options.language_option
@options.jobs_option
@options.time_factor_option
@options.problems_option
def stress(
    first: str,
    second: str | None,
    seconds: float,
    seed: int | None,
    as_json: bool,
    explain_seconds: float | None,
    lang: str | None,
    jobs: int | None,
    time_factor: float,
    **given: Any,
) -> int:
    """Search random inputs for one on which FILE fails.

    \b
    judge stress edit_distance my.py
    judge stress a.cpp --brute slow.py --generator gen.py
    """
    import random

    from judge import engine
    from judge.core.extras import Extras
    from judge.terminal.progress import live_progress

    problem, file = options.problem_and_file(first, second)
    chosen = engine.Options(jobs=jobs, time_factor=time_factor)
    folder = options.chosen_problems()
    with engine.open_submission(
        problem, file, chosen, language=lang, problems=folder, extras=Extras(**given)
    ) as opened:
        from judge.core.report_json import report_as_json
        from judge.practice.stress import stress as search
        from judge.terminal.diagnosis import stress_as_text

        with live_progress() as listener:
            report = search(
                opened,
                seconds,
                random.randrange(10**6) if seed is None else seed,
                listener,
                explain_seconds,
            )
    click.echo(report_as_json(report) if as_json else stress_as_text(report, problem, file))
    return options.exit_status(report.verdict)
