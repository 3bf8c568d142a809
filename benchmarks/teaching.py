"""The search for failing inputs, and the history."""

import contextlib
import json
import shutil
import sqlite3
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from cases import SUM_PYTHON, sums, write, write_problem
from contenders import submit
from timing import BIN, Comparison, Figure, median_seconds, run, with_home

from judge.engine.parallel import core_count
from judge.problem.loader import load_problem
from judge.problem.search import all_problems
from judge.storage import locations

OJ_CASES = 100
GENERATOR = "import random\nprint(random.randrange(10**9), random.randrange(10**9))\n"
STRESS = "stress: {generator: pair}\nsolutions: [{file: reference.py}]"


def stressing(folder: Path) -> Comparison:
    problem = write_problem(folder / "p", sums(1), STRESS)
    pair = 'def pair(rng):\n    return f"{rng.randrange(10**9)} {rng.randrange(10**9)}"\n'
    write(problem / "generators.py", pair)
    write(problem / "validator.py", "def validate(lines):\n    lines.integers(2, 0, 10**9)\n")
    reference = write(problem / "solutions/reference.py", SUM_PYTHON)
    source = write(folder / "a.py", SUM_PYTHON)
    # oj goes on until a case fails, so its generator makes the last one fail.
    counted = write(
        folder / "generate.py",
        f"import os\nfd = os.open({str(folder / 'count')!r}, os.O_WRONLY | os.O_APPEND)\n"
        f"os.write(fd, b'.')\nif os.fstat(fd).st_size >= {OJ_CASES}:\n    exit(print(0, 0))\n{GENERATOR}",
    )
    failing = write(folder / "b.py", SUM_PYTHON.replace("a + b", "a + b or 1"))

    def ours() -> float:
        started = time.perf_counter()
        report = json.loads(run(BIN / "judge", "stress", problem, source, "--seconds", 2, "--json"))
        return (time.perf_counter() - started) * 1000 / report["cases"]

    def theirs() -> float:
        count = write(folder / "count", "")
        shutil.rmtree(folder / "hacks", ignore_errors=True)
        expected, actual, generate = (
            f"{sys.executable} {it}" for it in (reference, failing, counted)
        )
        options = "-j", core_count(), "-d", folder / "hacks", "--hack-expected", expected
        started = time.perf_counter()
        run(BIN / "oj", "generate-input", *options, "--hack", actual, generate, 1)
        return (time.perf_counter() - started) * 1000 / count.stat().st_size

    return Comparison("`stress`, 1,000 random cases", {"judge": ours, "oj": theirs}, target=5)


def long_history(folder: Path) -> Iterator[Figure]:
    problem, source = (
        write_problem(folder / "p", sums(1)),
        write(folder / "a.py", SUM_PYTHON),
    )

    def submit_in(home: str) -> None:
        with with_home(folder / home):
            submit(problem, source)

    submit_in("long")
    with contextlib.closing(sqlite3.connect(folder / "long/history.sqlite")) as database, database:
        columns = "submitted_at, problem, file, language, verdict, score, max_score, source"
        insert = (
            f"INSERT INTO attempts ({columns}) VALUES (0, ?, 'a.py', 'python', 'WA', 0, 100, ?)"
        )
        database.executemany(insert, ((f"p{n % 500}", bytes(1000)) for n in range(100_000)))
    short, long = median_seconds(lambda: submit_in("short"), lambda: submit_in("long"))
    figure = f"{long * 1000:.0f} ms / {short * 1000:.0f} ms"
    yield Figure(
        "`submit` after 100,000 attempts, and after none", figure, "the same", long < 1.1 * short
    )


def counterexamples(folder: Path) -> Iterator[Figure]:
    bank = locations.bundled("problems")
    small, missed, hinted, misled, seconds = [], [], [], [], []
    for name, path in sorted(all_problems([bank]).items()):
        for solution in load_problem(path).definition.solutions:
            if solution.expect not in ("WA", "RE"):
                continue
            arguments = name, bank / name / "solutions" / solution.file
            report, waited = _diagnosed(*arguments)
            label, example = f"{name}/{solution.file}", report["counterexample"]
            if example and len(example["input"].encode()) < 200:
                small.append(label)
            else:
                missed.append(label)
            if report["hint"]:
                (hinted if report["hint"] == solution.hint else misled).append(label)
            seconds.append(waited)
    total = len(small) + len(missed)
    figure = f"{len(small)} of {total} (not: {', '.join(missed) or 'none'})"
    label = "Wrong and crashing solutions of the bank given a counterexample under 200 bytes"
    yield Figure(label, figure, "95%", len(small) >= 0.95 * total)
    figure = f"{len(hinted)} their own, {len(misled)} another's {' '.join(misled)}".strip()
    yield Figure("Of those solutions, given a hint", figure, "none another's", not misled)
    figure = f"median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s"
    yield Figure(
        "From the verdict to the diagnosis", figure, "about 1 s", statistics.median(seconds) <= 1
    )


def _diagnosed(problem: str, source: Path) -> tuple[dict, float]:
    command = [BIN / "judge", "submit", problem, source]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as judge:
        next(line for line in judge.stdout if line.startswith(b"Score "))
        started = time.perf_counter()
        judge.stdout.read()
        waited = time.perf_counter() - started
    return json.loads(run(*command, "--json", status=1)), waited
