"""Listens on loopback for the extension, and for no web page."""

import collections
import logging
import socket
import time
from collections.abc import Callable

import flask
from waitress.server import create_server
from werkzeug.exceptions import HTTPException

from judge.companion.message import Message, read_message
from judge.errors import UsageError

LOOPBACK = "127.0.0.1"
# The extension sends to all of these unasked. Each is some tool's, and cph's comes last.
PORTS = (10043, 10045, 10042, 6174, 4244, 1327, 27121)
EXTENSIONS = ("chrome-extension://", "moz-extension://", "safari-web-extension://")
MAX_MESSAGE_BYTES = 8 << 20
MOST_IN_A_MINUTE = 500  # a whole problem set may come at once


def open_port(port: int | None) -> socket.socket:
    for candidate in PORTS if port is None else (port,):
        try:
            return socket.create_server((LOOPBACK, candidate))
        except OSError as error:
            why = error.strerror
    raise UsageError(
        f"Cannot use port {candidate}: {why}. Choose another with --port, and add it to the "
        "extension's custom ports."
    )


def serve(
    listener: socket.socket, take: Callable[[Message], None], complain: Callable[[str], None]
) -> None:
    """Returns after Ctrl-C. The extension shows no reply, so refusals go to `complain` too."""
    logging.getLogger("waitress").setLevel(logging.ERROR)
    app = _create_app(take, complain)
    # One thread, so that problems are written in turn. Waitress reads a request before it starts.
    create_server(
        app, sockets=[listener], threads=1, max_request_body_size=2 * MAX_MESSAGE_BYTES
    ).run()


def _create_app(take: Callable[[Message], None], complain: Callable[[str], None]) -> flask.Flask:
    app = flask.Flask(__name__, static_folder=None)
    arrivals: collections.deque[float] = collections.deque(maxlen=MOST_IN_A_MINUTE)

    @app.post("/", provide_automatic_options=False)
    def receive() -> flask.Response:
        request = flask.request
        # A browser names the page behind every POST. Other programs on this machine name none.
        is_from_page = request.origin is not None and not request.origin.startswith(EXTENSIONS)
        if is_from_page or request.host.partition(":")[0] not in ("localhost", LOOPBACK):
            flask.abort(403, "Only the browser extension may send problems.")
        now = time.monotonic()
        if len(arrivals) == MOST_IN_A_MINUTE and now - arrivals[0] < 60:
            return refuse(f"Over {MOST_IN_A_MINUTE} problems came in a minute. Wait a little.", 429)
        arrivals.append(now)
        if (request.content_length or 0) > MAX_MESSAGE_BYTES:
            return refuse("A problem of over 8 MiB was refused. Save its samples by hand.", 413)
        try:
            take(read_message(request.get_data()))
        except UsageError as error:
            return refuse(str(error), 400)
        except OSError as error:
            return refuse(f"Cannot write {error.filename}: {error.strerror}.", 500)
        return _text("Received.", 200)

    def refuse(why: str, status: int) -> flask.Response:
        complain(why)
        return _text(why, status)

    @app.errorhandler(HTTPException)
    def explain(error: HTTPException) -> flask.Response:
        return _text(error.description or "", error.code or 500)

    return app


def _text(text: str, status: int) -> flask.Response:
    return flask.Response(text.encode(errors="replace"), status, mimetype="text/plain")
