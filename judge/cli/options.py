"""Arguments and options that several commands share."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from pathlib import Path

    from judge.core.problem import Problem

MAX_EXPLAIN_SECONDS = 3600


def _remember(context: click.Context, option: click.Parameter, folder: str | None) -> None:
    if folder:
        context.meta["problems"] = folder


def _check_explain_seconds(
    context: click.Context, option: click.Parameter, seconds: float | None
) -> float | None:
    if seconds is not None and not 0 <= seconds <= MAX_EXPLAIN_SECONDS:  # FloatRange lets NaN in
        raise click.BadParameter(f"it must be from 0 to {MAX_EXPLAIN_SECONDS}.")
    return seconds


def complete_problem(context: click.Context, argument: click.Parameter, typed: str) -> list[str]:
    from judge.errors import UsageError
    from judge.problem.search import all_problems, search_path

    try:
        names = all_problems(search_path(context.meta.get("problems")))
    except UsageError:
        return []
    return sorted(name for name in names if name.startswith(typed) and name.isprintable())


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
    callback=_check_explain_seconds,
    metavar="SECONDS",
    help="The time allowed for explaining a failure; 0 for none.",
)
templates_option = click.option(
    "--templates", type=click.Path(), metavar="DIR", help="Your own templates and stylesheets."
)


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
