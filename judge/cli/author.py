"""An instructor's commands: `judge new`, `verify`, `data`, `export` and `schema`."""

import click

from judge.cli.options import (
    chosen_problems,
    complete_problem,
    jobs_option,
    json_option,
    loaded,
    problem_argument,
    problem_folders,
    problems_option,
)


@click.command()
@click.argument("problem_id", metavar="ID")
@click.option(
    "--kind",
    type=click.Choice(
        ["exact", "tolerance", "checker", "interactive", "function"], case_sensitive=False
    ),
    default="exact",
    show_default=True,
    help="How answers are judged.",
)
@problems_option
def new(problem_id: str, kind: str) -> None:
    """Start a problem under ./problems, ready to edit."""
    from pathlib import Path

    from judge.authoring.scaffold import new_problem
    from judge.problem.search import all_problems
    from judge.storage.locations import bundled

    if problem_id in all_problems([bundled("problems")]):
        click.echo(f"From here, {problem_id} will mean your problem and not the bundled one.")
    for path in new_problem(problem_id, kind, Path(chosen_problems() or "problems")):
        click.echo(f"Wrote {path}")
    click.echo(f"Edit these, then run: judge verify {Path(chosen_problems() or '', problem_id)}")


@click.command()
@click.argument("names", nargs=-1, metavar="[PROBLEM]...", shell_complete=complete_problem)
@json_option
@jobs_option
@problems_option
def verify(names: tuple[str, ...], as_json: bool, jobs: int | None) -> int:
    """Prove problems sound: those named, or all of your own."""
    from judge.authoring.verify.verify import verify as verify_problem
    from judge.problem.search import find_problem, own_problems
    from judge.terminal.progress import live_progress
    from judge.terminal.verification import verification_as_text, verifications_as_json

    folders = problem_folders()
    verifications = []
    for folder in [find_problem(name, folders) for name in names] or own_problems(folders):
        with live_progress() as listener:
            verifications.append(verify_problem(folder, folders, jobs, listener))
        if not as_json:
            click.echo("\n" * (len(verifications) > 1) + verification_as_text(verifications[-1]))
    faulty = [verification.problem for verification in verifications if verification.findings]
    if as_json:
        click.echo(verifications_as_json(verifications))
    elif len(verifications) > 1:
        click.echo(f"\n{len(verifications) - len(faulty)} of {len(verifications)} are sound.")
    return 1 if faulty else 0


@click.command()
@problem_argument
@click.option("--out", required=True, metavar="DIR", help="The folder to write to.")
@jobs_option
@problems_option
def data(problem: str, out: str, jobs: int | None) -> None:
    """Write the tests of PROBLEM as NAME.in and NAME.ans."""
    from pathlib import Path

    from judge.authoring.data_files import write_data
    from judge.terminal.progress import live_progress

    found = loaded(problem)
    with live_progress() as listener:
        write_data(found, Path(out), jobs, listener)
    click.echo(f"Wrote {len(found.tests)} tests to {out}")


@click.command()
@problem_argument
@click.option("--out", required=True, metavar="DIR", help="The folder to write its folder in.")
@jobs_option
@problems_option
def export(problem: str, out: str, jobs: int | None) -> None:
    """Write PROBLEM as an ICPC package."""
    from pathlib import Path

    from judge.authoring.export.package import export as export_problem
    from judge.terminal.progress import live_progress
    from judge.terminal.text import printable

    found = loaded(problem)
    with live_progress() as listener:
        folder, notes = export_problem(found, Path(out), jobs, listener)
    click.echo(printable("\n".join([f"Wrote {folder}", *(f"Note: {note}" for note in notes)])))


@click.command()
def schema() -> None:
    """Print problem.yaml's JSON Schema, for editors."""
    import json

    from judge.authoring.editor_schema import json_schema

    click.echo(json.dumps(json_schema(), indent=2))
