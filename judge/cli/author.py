"""An instructor's commands: `judge new`, `verify`, `data`, `export` and `schema`."""

from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from pathlib import Path


@click.command()
@click.argument("problem_id", metavar="ID|FOLDER")
@click.option(
    "--kind",
    type=click.Choice(
        ["exact", "tolerance", "checker", "interactive", "function"], case_sensitive=False
    ),
    default="exact",
    show_default=True,
    help="How answers are judged.",
)
@click.option("--lang", "language", metavar="LANGUAGE", help="Of the reference.  [default: python]")
@click.option(
    "--trim/--no-trim",
    default=None,
    help="Whether to remove spaces at the line ends of a FOLDER's inputs.  [default: ask]",
)
@problems_option
def new(problem_id: str, kind: str, language: str | None, trim: bool | None) -> None:
    """Start a problem under ./problems, or make one of a FOLDER of .in and .out files."""
    from pathlib import Path

    from judge.authoring.adoption import holds_tests
    from judge.authoring.scaffold import new_problem
    from judge.core.file_names import DEFINITION
    from judge.languages.choose import language_named
    from judge.problem.search import all_problems
    from judge.storage.locations import bundled

    parent = Path(chosen_problems() or "problems")
    for folder in (Path(problem_id), parent / problem_id) if problem_id else ():
        if holds_tests(folder) or (trim and (folder / DEFINITION).exists()):
            _adopt(folder, kind, language, trim)
            return
    written = new_problem(problem_id, kind, parent, language_named(language or "python"))
    if problem_id in all_problems([bundled("problems")]):
        click.echo(f"From here, {problem_id} will mean your problem and not the bundled one.")
    for path in written:
        click.echo(f"Wrote {path}")
    click.echo(f"Edit these, then run: judge verify {Path(chosen_problems() or '', problem_id)}")


def _adopt(folder: "Path", kind: str, language: str | None, trim: bool | None) -> None:
    import shlex
    import sys

    from judge.authoring import adoption
    from judge.core.file_names import DEFINITION
    from judge.errors import UsageError
    from judge.terminal.text import printable

    def say(text: str) -> None:
        click.echo(printable(text))

    if language or kind not in ("exact", "tolerance"):
        raise UsageError(
            f"{folder} has its own tests, so no example is written. Drop --kind and --lang."
        )
    if not (trim and (folder / DEFINITION).exists()):  # then only the trimming is left to do
        done = adoption.adopt(folder, has_tolerance=kind == "tolerance")
        moved = (
            f" Moved {done.moved_count} files into {folder / 'tests'}." if done.moved_count else ""
        )
        say(f"Wrote {folder / DEFINITION}\nTests found: {done.test_count}.{moved}")
        for note in done.notes:
            say(f"Note: {note}")
    typed = shlex.quote(folder.as_posix())
    if stray := adoption.inputs_with_stray_spaces(folder):
        say(f"Inputs with spaces at line ends: {len(stray)}, such as {stray[0].name}.")
        if trim is None and sys.stdin and sys.stdin.isatty():
            trim = click.confirm("Trim them, and keep a copy of each?", default=True)
        if trim:
            say(f"Trimmed them. The originals are in {adoption.trim(folder, stray)}.")
        else:
            say(f"They are unchanged. To trim them, run: judge new {typed} --trim")
    say(f"Write the statement, then run: judge verify {typed}")


@click.command()
@click.argument("names", nargs=-1, metavar="[PROBLEM]...", shell_complete=complete_problem)
@click.option(
    "--fill-samples", "fills", is_flag=True, help="Let the reference write missing outputs."
)
@json_option
@jobs_option
@problems_option
def verify(names: tuple[str, ...], fills: bool, as_json: bool, jobs: int | None) -> int:
    """Prove problems sound: those named, or all of your own."""
    from judge.authoring.samples import fill_samples
    from judge.authoring.verify.verify import verify as verify_problem
    from judge.problem.search import find_problem, own_problems
    from judge.terminal.progress import live_progress
    from judge.terminal.verification import verification_as_text, verifications_as_json

    folders = problem_folders()
    verifications = []
    for folder in [find_problem(name, folders) for name in names] or own_problems(folders):
        for number in fill_samples(folder) if fills else ():
            click.echo(f"Filled in sample {number} of {folder.name}.", err=as_json)
        with live_progress() as listener:
            verifications.append(verify_problem(folder, folders, jobs, listener))
        if not as_json:
            if len(verifications) > 1:
                click.echo()
            click.echo(verification_as_text(verifications[-1]))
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
