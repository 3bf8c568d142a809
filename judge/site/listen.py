"""Puts the served site on a loopback port."""

import logging
import secrets
import socket
from collections.abc import Callable

from waitress.server import create_server

from judge.errors import UsageError
from judge.problem.sets import ProblemSet
from judge.site.server import create_app
from judge.site.theme import Theme
from judge.site.workbench import MAX_JOBS
from judge.storage.notebooks import MAX_NOTEBOOK_BYTES

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642  # browsers keep drafts by port, so the same one is preferred each time


def serve(
    load: Callable[[], ProblemSet],
    theme: Theme,
    with_solutions: bool,
    port: int | None,
    on_ready: Callable[[str], None],
) -> None:
    """Returns after Ctrl-C."""
    try:
        listener = socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is not None:
            raise UsageError(f"Cannot use port {port}: {error.strerror}. Choose another.") from None
        listener = socket.create_server((LOOPBACK, 0))
    port, token = listener.getsockname()[1], secrets.token_urlsafe(18)
    app = create_app(load, theme, with_solutions, token, port)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app, sockets=[listener], threads=MAX_JOBS + 4, max_request_body_size=MAX_NOTEBOOK_BYTES
    )
    on_ready(f"http://{LOOPBACK}:{port}/{token}/")
    server.run()
