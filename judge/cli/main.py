"""The `judge` command. Errors are shown here, once."""

import contextlib
import gc
import io
import os
import sys
from typing import NoReturn

import click

from judge import __version__
from judge.cli import (
    author,
    browse,
    bundle,
    classroom,
    doctor,
    history,
    listen,
    site,
    submit,
    tryout,
)
from judge.cli.options import problems_option
from judge.errors import JudgeError

INTERRUPTED = 130
RUN_PROGRAMS = (
    "test",
    "submit",
    "stress",
    "serve",
    "verify",
    "data",
    "export",
    "harden",
    "handout",
)


class InOrderOfUse(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=InOrderOfUse, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="judge", message="%(prog)s %(version)s")
@problems_option
def cli() -> None:
    """Practise algorithms and machine-learning numerics.

    \b
    judge list                        see the problems
    judge show edit_distance          read one
    judge submit edit_distance my.py  get a verdict

    PROBLEM is always an id, a folder or a zip. ICPC packages work too.
    """
    if click.get_current_context().invoked_subcommand in RUN_PROGRAMS:
        from judge.terminal.notice import say_once_if_unconfined

        say_once_if_unconfined()


for module in browse, tryout, submit, listen, bundle, history, author, site, classroom, doctor:
    for command in vars(module).values():
        if isinstance(command, click.Command):
            cli.add_command(command)


def main() -> NoReturn:
    gc.set_threshold(50_000)  # start-up makes many objects and no garbage
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = cli.main(prog_name="judge", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except (click.Abort, KeyboardInterrupt):
        status = _fail("Interrupted.", INTERRUPTED)
    except JudgeError as error:
        status = _fail(f"Error: {error}", error.exit_status)
    except OSError as error:
        place = f" ({error.filename2 or error.filename})" if error.filename else ""
        remedy = "Check free space and permissions; `judge doctor` lists the folders in use."
        if sys.platform == "win32" and isinstance(error, PermissionError):
            remedy = f"Close any program that has it open. {remedy}"
        status = _fail(f"Error: {error.strerror or error}{place}. {remedy}", JudgeError.exit_status)
    except Exception:  # a bug, which must not exit as if it were a wrong answer
        sys.excepthook(*sys.exc_info())
        status = _fail("Error: the judge itself broke. Please report this.", JudgeError.exit_status)
    with contextlib.suppress(OSError):  # a closed pipe
        sys.stdout.flush()
    os._exit(status or 0)  # all is closed by now, and tearing down modules takes a tenth of a run


def _fail(message: str, status: int) -> int:
    from judge.terminal.text import printable, wrapped

    lines = printable(message).split("\n")
    if sys.stderr.isatty():  # in a log, a message stays on one line
        lines = [part for line in lines for part in wrapped(line)]
    click.echo("\n".join(lines), err=True)
    return status
