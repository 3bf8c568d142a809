"""`judge start` and `judge test`."""

import sys
from collections.abc import Callable

import click

from judge.cli import options

MAX_INPUT_BYTES = 256 << 20


@click.command()
@options.problem_argument
@click.option("--lang", default="python", show_default=True, metavar="LANGUAGE")
@click.option("--out", type=click.Path(), metavar="FILE", help="Default: the problem's id.")
@options.problems_option
def start(problem: str, lang: str, out: str | None) -> None:
    """Write a starter file. Never overwrites."""
    from pathlib import Path

    from judge.languages.choose import language_named
    from judge.practice.starter import write_starter
    from judge.terminal.shell import command_line
    from judge.terminal.text import printable

    language = language_named(lang)
    named = [problem, *(["--problems", folder] if (folder := options.chosen_problems()) else [])]
    path = write_starter(
        options.loaded(problem), language, Path(out) if out else None, command_line(named)
    )
    choice = [] if path.suffix in language.suffixes else ["--lang", language.id]
    command = command_line(["judge", "test", *named, str(path), *choice])
    click.echo(printable(f"Wrote {path}. Try it with: {command}"))


@click.command("test")
@options.problem_argument
@options.file_argument
@click.option(
    "--input",
    "input_file",
    type=click.Path(allow_dash=True, readable=False),
    metavar="FILE",
    help="Run on this file or the test of this name instead; - reads the keyboard or a pipe.",
)
@click.option("--watch", is_flag=True, help="Run again whenever a file is saved.")
@options.explain_option
@options.language_option
@options.time_factor_option
@options.problems_option
def try_samples(
    problem: str,
    file: str,
    input_file: str | None,
    watch: bool,
    explain_seconds: float | None,
    lang: str | None,
    time_factor: float,
) -> int:
    """Run FILE on the samples and saved failing inputs."""
    from pathlib import Path

    from judge import engine
    from judge.core.verdict import Verdict
    from judge.languages.program import CompileError
    from judge.practice.tryout import try_out
    from judge.terminal.failure import clipped, joined
    from judge.terminal.report_text import verdict_line
    from judge.terminal.tryout import tally, tryout_as_text

    own_input = Path(input_file) if input_file else None
    # A pipe can be read only once, and --watch runs many times.
    is_stream = input_file == "-" or (own_input and own_input.exists() and not own_input.is_file())
    typed = _read_stream(input_file) if input_file and is_stream else None
    chosen, folder = engine.Options(time_factor=time_factor), options.chosen_problems()

    def run() -> int:
        tryouts = []
        with engine.open_submission(problem, file, chosen, language=lang, problems=folder) as it:
            try:
                for tryout in try_out(it, own_input if typed is None else typed):
                    tryouts.append(tryout)
                    click.echo(tryout_as_text(tryout, bool(it.problem.interactor)))
            except CompileError as error:
                click.echo(joined([clipped(str(error)), [verdict_line(Verdict.CE)]]))
                return 1
            click.echo(tally(tryouts))
            if any(tryout.result.verdict is not Verdict.AC for tryout in tryouts):
                from judge.practice.diagnosis import explain_tryouts
                from judge.terminal.causes import cause_sections

                found = explain_tryouts(it, tryouts, explain_seconds)
                if text := joined(list(cause_sections(found))):
                    click.echo(f"\n{text}")
        return max(options.exit_status(tryout.result.verdict) for tryout in tryouts)

    if watch:
        _rerun_on_save(
            [file, *([str(own_input)] if own_input and own_input.is_file() else [])], run
        )
    return run()


def _read_stream(name: str) -> str:
    from judge.errors import UsageError
    from judge.terminal.shell import END_OF_INPUT

    if name == "-" and sys.stdin.isatty():
        click.echo(f"Type the input, then press {END_OF_INPUT}.", err=True)
    try:
        with click.open_file(name, "rb") as stream:
            content: bytes = stream.read(MAX_INPUT_BYTES + 1)
        if len(content) > MAX_INPUT_BYTES:
            raise UsageError("The piped input is over 256 MiB. Save it to a file, and name that.")
        return content.decode()
    except OSError as error:
        raise UsageError(f"Cannot read {name}: {error.strerror}. Name a file.") from None
    except UnicodeDecodeError:
        raise UsageError("The input is not UTF-8. Save it as UTF-8.") from None


def _rerun_on_save(files: list[str], run: Callable[[], int]) -> None:
    """Ends only by Ctrl-C, or by an error in the first run."""
    from pathlib import Path

    from judge.errors import JudgeError
    from judge.storage.watching import Watcher
    from judge.terminal.text import dim, printable

    waiting = dim("Waiting for the next save. Ctrl-C stops.")
    watcher = Watcher([Path(file) for file in files])
    run()
    click.echo(waiting)
    for _ in watcher.saves():
        click.clear()
        try:
            run()
        except JudgeError as error:
            click.echo(printable(f"Error: {error}"), err=True)
        click.echo(waiting)
