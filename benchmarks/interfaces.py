"""Every command, the Python API and the served page, on small inputs and on large ones."""

import json
import shutil
import subprocess
import sys
import urllib.request
from collections.abc import Iterator
from pathlib import Path

from cases import SUM_PYTHON, sums, write, write_problem
from contenders import submit
from timing import BIN, Figure, median_seconds, run, with_home

from judge import engine
from judge.storage import locations

LARGE_BANK = 1000


def _milliseconds(*seconds: float) -> str:
    return " / ".join(f"{1000 * it:,.0f} ms" for it in seconds)


def start_up(folder: Path) -> Iterator[Figure]:
    ours, click = median_seconds(
        lambda: run(BIN / "judge", "--help"),
        lambda: run(sys.executable, "-c", "import click"),
        rounds=21,
    )
    measured = f"{_milliseconds(ours, click)} = {ours / click:.2f}x"
    yield Figure(
        "`judge --help` over `import click`", measured, "at most 1.5x", ours <= 1.5 * click
    )


def small_commands(folder: Path) -> Iterator[Figure]:
    source = write(folder / "a.py", SUM_PYTHON)

    def fresh(*command: object) -> None:
        shutil.rmtree(folder / "new", ignore_errors=True)
        (folder / "new").mkdir()
        run(BIN / "judge", *command, cwd=folder / "new")

    commands = {
        "`show`, `hint`, `start`": [("show", "pca"), ("hint", "pca"), ("start", "pca")],
        "`test`, `submit`, `history`": [
            ("test", "a_plus_b", source),
            ("submit", "a_plus_b", source),
            ("history",),
        ],
        "`new`, `data`, `export`": [
            ("new", "p"),
            *((it, "pca", "--out", "o") for it in ("data", "export")),
        ],
        "`doctor`": [("doctor",)],
    }
    for label, group in commands.items():
        times = median_seconds(*(lambda it=it: fresh(*it) for it in group), rounds=3)
        yield Figure(label, _milliseconds(*times))


def large_bank(folder: Path) -> Iterator[Figure]:
    bank = sorted(path.parent for path in locations.bundled("problems").glob("*/problem.yaml"))
    shutil.copytree(locations.bundled("problems") / "shared", folder / "bank/shared")
    for number in range(LARGE_BANK):
        shutil.copytree(bank[number % len(bank)], copy := folder / f"bank/p{number}")
        with open(copy / "problem.yaml", "a") as file:
            file.write(f"# {number}\n")
    source = write(folder / "a.py", SUM_PYTHON)
    for command in (
        ["list"],
        ["progress"],
        ["submit", "a_plus_b", source],
        ["site", "--out", folder / "site"],
    ):
        small, large = median_seconds(
            lambda command=command: run(BIN / "judge", *command),
            lambda command=command: run(BIN / "judge", *command, "--problems", folder / "bank"),
            before_each=lambda: shutil.rmtree(folder / "site", ignore_errors=True),
            rounds=1 if command[0] == "site" else 3,
        )
        yield Figure(
            f"`{command[0]}`, with 22 problems and with 1,022", _milliseconds(small, large)
        )


def languages(folder: Path) -> Iterator[Figure]:
    problem = write_problem(folder / "p", [(f"{x}\n", f"{2 * x}\n") for x in range(20)])
    for path in sorted((locations.bundled("templates") / "selftest").iterdir()):
        if path.is_file():
            source = folder / f"doubler{path.suffix}"
            command = BIN / "judge", "submit", problem, source, "--lang", path.stem
            edits = iter(range(1, 100))
            edited, again = median_seconds(
                *[lambda command=command: run(*command)] * 2,
                before_each=lambda: write(source, path.read_text() + "\n" * next(edits)),  # noqa: B023
                rounds=3,
            )
            yield Figure(
                f"`--lang {path.stem}`, 20 tests, just edited and again",
                _milliseconds(edited, again),
            )


def api_and_page(folder: Path) -> Iterator[Figure]:
    source = write(folder / "a.py", SUM_PYTHON)
    problems = [write_problem(folder / f"problems/p{count}", sums(count)) for count in (1, 1000)]
    times = median_seconds(*(lambda it=it: submit(it, source) for it in problems), rounds=3)
    yield Figure("1 and 1,000 tests through `judge submit`", _milliseconds(*times))
    times = median_seconds(*(lambda it=it: engine.submit(it, source) for it in problems), rounds=3)
    yield Figure("The same through the Python API", _milliseconds(*times))
    command = [BIN / "judge", "serve", "--port", "0"]
    with with_home(folder), subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as server:
        address = server.stdout.readline().split()[1].decode()

        def fetch(path: str, body: bytes | None = None) -> bytes:
            headers = {"Origin": "/".join(address.split("/")[:3])}
            with urllib.request.urlopen(
                urllib.request.Request(address + path, body, headers)
            ) as reply:
                return reply.read()

        def press_submit(problem: Path) -> None:
            job = {"action": "submit", "language": "python", "code": SUM_PYTHON}
            if b"Accepted" not in fetch(f"run/{problem.name}", json.dumps(job).encode()):
                sys.exit("The served page did not accept a right solution.")

        try:
            times = median_seconds(*(lambda it=it: press_submit(it) for it in problems), rounds=3)
            yield Figure("The same through the served page", _milliseconds(*times))
            times = median_seconds(lambda: fetch("index.html"), lambda: fetch("problems/pca.html"))
            yield Figure("Serving the index, and a problem's page", _milliseconds(*times))
        finally:
            server.terminate()
