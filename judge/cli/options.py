"""Arguments and options that several commands share."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from pathlib import Path

    from click.shell_completion import CompletionItem

    from judge.core.problem import Problem

MAX_EXPLAIN_SECONDS = 3600

Command = TypeVar("Command", bound=Callable[..., Any])


def _remember(context: click.Context, option: click.Parameter, folder: str | None) -> None:
    if folder:
        context.meta["problems"] = folder


def _within(low: float, high: float) -> Callable[..., float | None]:
    def check(context: click.Context, option: click.Parameter, value: float | None) -> float | None:
        if value is not None and not low <= value <= high:  # FloatRange lets NaN in
            raise click.BadParameter(f"it must be from {low} to {high}.")
        return value

    return check


def _number_option(
    name: str, metavar: str, low: float, high: float, text: str
) -> Callable[[Command], Command]:
    return click.option(name, type=float, callback=_within(low, high), metavar=metavar, help=text)


def program_option(name: str, text: str) -> Callable[[Command], Command]:
    def as_path(context: click.Context, option: click.Parameter, typed: str | None) -> Path | None:
        from pathlib import Path

        return Path(typed) if typed else None

    kind = click.Path(readable=False)
    return click.option(name, type=kind, callback=as_path, metavar="FILE", help=text)


def complete_problem(context: click.Context, argument: click.Parameter, typed: str) -> list[str]:
    from judge.errors import UsageError
    from judge.problem.search import all_problems, search_path

    try:
        names = all_problems(search_path(context.meta.get("problems")))
    except UsageError:
        return []
    return sorted(name for name in names if name.startswith(typed) and name.isprintable())


def _complete_problem_or_file(
    context: click.Context, argument: click.Parameter, typed: str
) -> list[str] | list[CompletionItem]:
    from click.shell_completion import CompletionItem

    return complete_problem(context, argument, typed) or [CompletionItem(typed, type="file")]


# It is accepted both before and after the command's name.
problems_option = click.option(
    "--problems",
    metavar="DIR",
    type=click.Path(),
    callback=_remember,
    expose_value=False,
    help="Look for problems here first (or set JUDGE_PROBLEMS).",
)
problem_argument = click.argument("problem", shell_complete=complete_problem)
file_argument = click.argument("file", type=click.Path(readable=False))
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
language_option = click.option(
    "--lang", metavar="LANGUAGE", help="As `judge doctor` lists them (default: by the suffix)."
)
jobs_option = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Run N programs at once (default: one per core).",
)
time_factor_option = click.option(
    "--time-factor", default=1.0, metavar="X", help="Multiply the time limit, for a slow machine."
)
explain_option = click.option(
    "--explain",
    "explain_seconds",
    type=float,
    callback=_within(0, MAX_EXPLAIN_SECONDS),
    metavar="SECONDS",
    help="The time allowed for explaining a failure; 0 for none.",
)
templates_option = click.option(
    "--templates", type=click.Path(), metavar="DIR", help="Your own templates and stylesheets."
)


def maybe_problem_arguments(command: Command) -> Command:
    """[PROBLEM] FILE. The command tells them apart with `problem_and_file`."""
    first = click.argument("first", metavar="[PROBLEM]", shell_complete=_complete_problem_or_file)
    second = click.argument(
        "second", metavar="FILE", required=False, type=click.Path(readable=False)
    )
    return first(second(command))


def problem_and_file(first: str, second: str | None) -> tuple[str | None, str]:
    if second is not None:
        return first, second
    from pathlib import Path

    from judge.errors import UsageError
    from judge.problem.search import all_problems, is_zip
    from judge.storage.problem_folders import is_problem

    path = Path(first)
    if (
        is_zip(path)
        or is_problem(path)
        or (not path.exists() and first in all_problems(problem_folders()))
    ):
        raise UsageError(f"{first} is a problem. Name your source file after it.")
    return None, first


def extras_options(command: Command) -> Command:
    """The command takes them as `**extras`, for `judge.core.extras.Extras`."""
    for option in reversed(
        (
            _number_option("--tolerance", "X", 0, 0.999, "Allow this absolute or relative error."),
            _number_option("--time-limit", "SECONDS", 0.001, 600, "Default: the problem's, or 2."),
            click.option(
                "--memory-limit",
                type=click.IntRange(16, 65536),
                metavar="MIB",
                help="Default: the problem's, or 1024.",
            ),
            program_option("--checker", "Called as FILE INPUT OUTPUT ANSWER; 0 accepts."),
        )
    ):
        command = option(command)
    return command


def chosen_problems() -> str | None:
    return click.get_current_context().meta.get("problems")


def problem_folders() -> list[Path]:
    from judge.problem.search import search_path

    return search_path(chosen_problems())


def found(name: str) -> Path:
    from judge.problem.search import find_problem

    return find_problem(name, problem_folders())


def loaded(name: str) -> Problem:
    from judge.problem.loader import load_problem

    return load_problem(found(name))


def exit_status(verdict: str) -> int:
    return {"AC": 0, "JE": 3}.get(verdict, 1)
