"""Serves a set on loopback, to the one person who holds its address."""

import contextlib
import json
import os
import secrets
from collections.abc import Callable, Iterable
from pathlib import Path

import flask
import msgspec
from werkzeug.exceptions import HTTPException

from judge.core.hashing import cache_key
from judge.errors import JudgeError
from judge.languages.admission import DRIVEN
from judge.languages.choose import all_languages, language_named
from judge.practice import history
from judge.practice.identity import ProblemHere
from judge.practice.starter import starter_text
from judge.problem import search
from judge.problem.loader import load_problem
from judge.problem.native.sharing import shared_files
from judge.problem.sets import ProblemSet
from judge.site.build import linked_files, view_of
from judge.site.links import SET_FILES
from judge.site.theme import Theme
from judge.site.workbench import Busy, Job, Workbench
from judge.storage.decoding import decoded
from judge.storage.notebooks import MAX_NOTEBOOK_BYTES, notebook_source
from judge.storage.sources import MAX_SOURCE_BYTES

MAX_REQUEST_BYTES = 4 * MAX_SOURCE_BYTES  # JSON spells some characters at length
HEADERS = (
    (
        "Content-Security-Policy",
        "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("Referrer-Policy", "same-origin"),  # the address holds the token
    ("X-Content-Type-Options", "nosniff"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Cache-Control", "no-cache"),
)


def create_app(
    load: Callable[[], ProblemSet], theme: Theme, with_solutions: bool, token: str, port: int
) -> flask.Flask:
    """Everything is read again for each request, so that an author's edits show."""
    app = flask.Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    site = flask.Blueprint("site", __name__, url_prefix=f"/{token}")
    workbench = Workbench(theme)
    hosts = {f"{name}:{port}" for name in ("127.0.0.1", "localhost")}

    def folder_of(wanted: str) -> Path:
        folders = (folder for folder in load().folders if search.problem_id(folder) == wanted)
        return next(folders, None) or flask.abort(404, "This set has no such problem.")

    def version(problem_id: str | None) -> str:
        """Changes with any file that the page is made from."""
        try:
            chosen = load()
        except JudgeError as error:
            return cache_key(str(error))
        shown = [it for it in chosen.folders if problem_id in (None, search.problem_id(it))]
        files = [chosen.file or "", *(file for it in theme.folders for file in it.glob("*"))]
        files += theme.assets().values()
        for folder in shown:
            files += [folder, *(folder.rglob("*") if problem_id else folder.glob("*.yaml"))]
            files += shared_files(folder).values() if problem_id else ()
        return cache_key(str(shown), _stamps(files))

    def page(name: str, problem_id: str | None = None) -> str:
        served: dict[str, object] = {"version": version(problem_id), "problem": problem_id or ""}
        root = "../" if problem_id else ""
        try:
            chosen = load()
            folders = [folder_of(problem_id)] if problem_id else chosen.folders
            view, faults = view_of(chosen, folders, with_solutions, root)
            if faults and problem_id:
                raise faults
            served["faults"] = "\n".join(filter(None, [str(faults or ""), *view.notes]))
            if not problem_id:
                return theme.render(name, set=view, root=root, served=served)
            attempts = workbench.attempts(ProblemHere(folders[0], view.problems[0].title))
            is_function = bool(view.problems[0].signature)
            languages = [it for it in all_languages() if it.id in DRIVEN or not is_function]
            served |= {"languages": languages, "attempts": attempts}
            return theme.render(name, set=view, problem=view.problems[0], root=root, served=served)
        except JudgeError as error:  # this page too reloads itself, once the fault is mended
            return Theme(None).render("broken.html", root=root, served=served, message=str(error))

    @app.before_request
    def admit_only_the_owner() -> None:
        # The token is in the path, not a cookie, which browsers would send to every local port.
        request = flask.request
        typed = request.path.split("/")[1].encode(errors="replace")
        if request.headers.get("Host") not in hosts:
            flask.abort(403, "Use the host name that `judge serve` printed.")
        if not secrets.compare_digest(typed, token.encode()):
            flask.abort(
                403, "Open the whole address that `judge serve` printed. Each run's is new."
            )
        is_reading = request.method in ("GET", "HEAD") and request.origin is None
        if not is_reading and request.origin != f"http://{request.host}":
            flask.abort(403, "Only this site's own pages may do that.")

    @app.after_request
    def protect(response: flask.Response) -> flask.Response:
        response.headers.update(HEADERS)
        return response

    @app.errorhandler(HTTPException)
    @app.errorhandler(JudgeError)
    def explain(error: HTTPException | JudgeError) -> flask.Response:
        if isinstance(error, HTTPException):
            return _text(error.description or "", error.code or 500)
        return _text(str(error), 400)

    @site.get("/")
    @site.get("/<any('index.html', 'booklet.html'):name>")
    def set_page(name: str = "index.html") -> str:
        return page(name)

    @site.get("/problems/<problem_id>.html")
    def problem_page(problem_id: str) -> str:
        return page("problem.html", problem_id)

    @site.get("/assets/<path:name>")
    def asset(name: str) -> flask.Response:
        return flask.send_file(theme.assets(is_served=True).get(name) or flask.abort(404))

    @site.get("/files/<problem_id>/<path:name>")
    def download(problem_id: str, name: str) -> flask.Response:
        folders = [] if problem_id == SET_FILES else [folder_of(problem_id)]
        view, _ = view_of(load(), folders, with_solutions)
        file = linked_files(view).get(f"files/{problem_id}/{name}") or flask.abort(404)
        return flask.send_file(file, as_attachment=file.suffix != ".pdf")

    @site.get("/version")
    def current_version() -> flask.Response:
        return _text(version(flask.request.args.get("problem") or None))

    @site.get("/starter/<problem_id>/<language>")
    def starter(problem_id: str, language: str) -> flask.Response:
        return _text(starter_text(load_problem(folder_of(problem_id)), language_named(language)))

    @site.get("/attempts/<int(max=4611686018427387904):number>")
    def past_source(number: int) -> flask.Response:
        return _text(decoded(history.source_of(number).content))

    @site.post("/notebook/<name>")
    def notebook_code(name: str) -> flask.Response:
        flask.request.max_content_length = MAX_NOTEBOOK_BYTES
        return _text(decoded(notebook_source(name, flask.request.get_data()).content))

    @site.post("/run/<problem_id>")
    def run(problem_id: str) -> flask.Response:
        try:
            job = msgspec.json.decode(flask.request.get_data(), type=Job)
            if len(job.code.encode()) > MAX_SOURCE_BYTES:
                flask.abort(413, "The code is over 1 MiB, the limit for a source file.")
            updates = workbench.start(folder_of(problem_id), job)
        except (msgspec.DecodeError, UnicodeError) as error:
            flask.abort(400, f"That is not a job: {error}.")
        except Busy:
            flask.abort(429, "Several runs are waiting already. Try again when they are done.")
        lines = (json.dumps(update) + "\n" for update in updates)
        return flask.Response(lines, mimetype="application/x-ndjson")

    app.register_blueprint(site)
    return app


def _text(text: str, status: int = 200) -> flask.Response:
    return flask.Response(text.encode(errors="replace"), status, mimetype="text/plain")


def _stamps(files: Iterable[str | Path]) -> list[object]:
    stamps: list[object] = []
    for file in files:
        with contextlib.suppress(OSError):
            status = os.stat(file)
            stamps.append((str(file), status.st_mtime_ns, status.st_size))
    return stamps
