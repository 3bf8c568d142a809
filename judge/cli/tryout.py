"""`judge start` and `judge test`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import click

from judge.cli import options

if TYPE_CHECKING:
    from judge.core.problem import Problem
    from judge.practice.tryout import Tryout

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
@options.maybe_problem_arguments
@click.option(
    "--input",
    "input_file",
    type=click.Path(allow_dash=True, readable=False),
    metavar="FILE",
    help="Run on this file or the test of this name instead; - reads the keyboard or a pipe.",
)
@click.option("--watch", is_flag=True, help="Run again whenever a file is saved.")
@click.option(
    "--brief/--full", default=None, help="One line for each passing test, or all that it printed."
)
@click.option("--debug", is_flag=True, help="Build with warnings, sanitizers and LOCAL defined.")
@options.extras_options
@options.explain_option
@options.language_option
@options.time_factor_option
@options.problems_option
def try_samples(
    first: str,
    second: str | None,
    input_file: str | None,
    watch: bool,
    brief: bool | None,
    debug: bool,
    explain_seconds: float | None,
    lang: str | None,
    time_factor: float,
    **given: Any,
) -> int:
    """Run FILE on the samples and saved failing inputs.

    With no PROBLEM, the samples are those that lie beside FILE. If there are none, it runs on
    what you type or pipe.
    """
    import functools
    from pathlib import Path

    from judge import engine
    from judge.core.extras import Extras
    from judge.core.verdict import Verdict
    from judge.terminal.text import dim, printable, wrapped

    problem, file = options.problem_and_file(first, second)
    own_input = Path(input_file) if input_file else None
    is_stream = input_file == "-" or (own_input and own_input.exists() and not own_input.is_file())
    read_once = functools.cache(_read_stream)  # as a pipe must be, though --watch runs many times
    chosen, folder = engine.Options(time_factor=time_factor, debug=debug), options.chosen_problems()

    def input_for(found: Problem) -> Path | str | None:
        if input_file:
            return read_once(input_file) if is_stream else own_input
        for remark in found.remarks:
            click.echo("\n".join(wrapped(printable(remark))), err=True)
        if found.tests:
            return None
        click.echo(dim(printable(f"No samples of {file} were found beside it.")), err=True)
        return read_once("-")

    def run() -> int:
        tryouts: list[Tryout] = []
        with engine.open_submission(
            problem, file, chosen, language=lang, problems=folder, extras=Extras(**given)
        ) as it:
            # Imported only now, while the program is being built on another core.
            from judge.languages.program import CompileError
            from judge.practice.tryout import try_out
            from judge.terminal.failure import clipped, joined
            from judge.terminal.report_text import verdict_line
            from judge.terminal.tryout import tally, tryouts_as_text

            def tried() -> Iterator[Tryout]:
                it.program.build()  # before anyone is asked to type
                if it.program.warnings:
                    click.echo(joined([clipped(it.program.warnings)]) + "\n")
                for tryout in try_out(it, input_for(it.problem)):
                    tryouts.append(tryout)
                    yield tryout

            is_brief = not input_file and (not problem or it.problem.is_loose)
            is_brief = is_brief if brief is None else brief
            try:
                for text in tryouts_as_text(tried(), bool(it.problem.interactor), is_brief):
                    click.echo(text)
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
            [file, *([str(own_input)] if own_input and own_input.is_file() else [])], lang, run
        )
    return run()


def _read_stream(name: str) -> str:
    from judge.errors import UsageError
    from judge.storage.decoding import decoded
    from judge.terminal.shell import END_OF_INPUT

    if name == "-" and sys.stdin.isatty():
        click.echo(f"Type the input, then press {END_OF_INPUT}.", err=True)
    try:
        with click.open_file(name, "rb") as stream:
            content: bytes = stream.read(MAX_INPUT_BYTES + 1)
        if len(content) > MAX_INPUT_BYTES:
            raise UsageError("The piped input is over 256 MiB. Save it to a file, and name that.")
        return decoded(content)
    except OSError as error:
        raise UsageError(f"Cannot read {name}: {error.strerror}. Name a file.") from None


def _rerun_on_save(files: list[str], lang: str | None, run: Callable[[], int]) -> None:
    """Ends only by Ctrl-C, or by an error in the first run."""
    from pathlib import Path

    from judge.errors import JudgeError
    from judge.languages.projects import library_paths
    from judge.storage.watching import Watcher
    from judge.terminal.text import dim, printable

    waiting = dim("Waiting for the next save. Ctrl-C stops.")
    watcher = Watcher([Path(file) for file in files], lambda: library_paths(Path(files[0]), lang))
    run()
    click.echo(waiting)
    for _ in watcher.saves():
        click.clear()
        try:
            run()
        except JudgeError as error:
            click.echo(printable(f"Error: {error}"), err=True)
        click.echo(waiting)
