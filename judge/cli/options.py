"""Options that several commands share."""

import click


def _remember(context: click.Context, option: click.Parameter, folder: str | None) -> None:
    if folder:
        context.meta["problems"] = folder


# It is accepted both before and after the command's name.
problems_option = click.option(
    "--problems",
    metavar="DIR",
    callback=_remember,
    expose_value=False,
    help="Look for problems here first (or set JUDGE_PROBLEMS).",
)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
jobs_option = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Run N programs at once (default: one per core).",
)


def chosen_problems() -> str | None:
    return click.get_current_context().meta.get("problems")
