import contextlib
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("home")
DOUBLE = "print(2 * int(input()))"
RELEASED = Path(__file__).with_name("released")


@pytest.fixture
def course(write):
    """Writes NAME/p1, which asks for a multiple of its input."""

    def write_course(name, factor, title="Exercise 1"):
        write(f"{name}/p1/tests/1.in", "21\n")
        write(f"{name}/p1/tests/1.ans", f"{21 * factor}\n")
        text = f"title: {title}\nstatement: Multiply by {factor}.\nhints: [One., Two.]\n"
        return write(f"{name}/p1/problem.yaml", text).parent

    return write_course


@pytest.fixture
def is_solved(cli):
    def look(folder):
        rows = map(str.split, cli("list", "--problems", folder).stdout.splitlines())
        return next(row for row in rows if row[0] == "p1")[1] == "solved"

    return look


def test_history_brings_back_a_source_byte_for_byte(problem, write, cli, tmp_path):
    original = b"\xef\xbb\xbfprint(41)\r\n"
    cli("submit", problem(), write("my.py", original))
    cli("submit", problem(name="q"), write("my.py", DOUBLE))
    rows = [line.split() for line in cli("history").stdout.splitlines()[1:]]
    assert [[row[0], *row[3:]] for row in rows] == [
        ["1", "p", "WA", "0/100", "my.py"],
        ["2", "q", "AC", "100/100", "my.py"],
    ]
    assert len(cli("history", "p").stdout.splitlines()) == 2
    assert cli("history", "--show", 2).stdout == DOUBLE
    assert cli("history", "--restore", 1).stdout == "Wrote my-1.py\n"
    assert (tmp_path / "my-1.py").read_bytes() == original
    assert cli("history", "--restore", 1, "--out", "my.py").returncode == 2
    assert "no attempt 9" in cli("history", "--show", 9).stderr
    assert "Did you mean 'pca'" in cli("history", "pcaa").stderr


RECORDING = """
import itertools, pathlib, types
from judge.core.source import Source
from judge.practice import history, identity
report = types.SimpleNamespace(language="c", verdict="AC", score=1, max_score=1)
problem = identity.ProblemHere(pathlib.Path("absent"), "A title")
for _ in itertools.count():
    history.record(problem, report, Source("f", bytes(50_000)))
    print(flush=True)
"""


def test_concurrent_and_killed_writers_lose_nothing(home):
    rng, confirmed = random.Random(1), 0
    for _ in range(4):
        command = [sys.executable, "-c", RECORDING]
        writers = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
        for writer in writers:
            assert writer.stdout.readline() == b"\n"
            time.sleep(rng.random() / 50)
            writer.kill()
            confirmed += 1 + len(writer.stdout.read())
            writer.communicate()
    with contextlib.closing(sqlite3.connect(home / "history.sqlite")) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        (stored,) = database.execute(
            "SELECT count(*) FROM attempts WHERE length(source) = 50000"
        ).fetchone()
    assert confirmed <= stored <= confirmed + 12


@pytest.mark.parametrize("state", ["damaged", "newer"])
def test_an_unusable_history_is_left_alone_and_costs_no_verdict(problem, write, cli, home, state):
    path = write(home / "history.sqlite", b"" if state == "newer" else b"not a database" * 99)
    if state == "newer":
        with contextlib.closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    done = cli("submit", problem(), write("my.py", DOUBLE), "--json")
    assert done.json["verdict"] == "AC" and "not recorded" in done.stderr
    assert ("Upgrade" if state == "newer" else "Move it aside") in cli("history").stderr
    assert cli("list").returncode == 0 and path.read_bytes() == before


def test_a_file_name_need_not_be_utf8(problem, write, cli):
    assert cli("submit", problem(), write(os.fsdecode(b"caf\xe9.py"), DOUBLE)).returncode == 0
    assert "caf" in cli("history").stdout


def test_a_folder_comes_back_whole(problem, write, cli, tmp_path):
    files = {
        "main.py": b"from lib.maths import twice\nprint(twice(int(input())))\n",
        "lib/maths.py": b"def twice(x): return int(open('factor.txt').read()) * x\r\n",
        "factor.txt": b"2",
    }
    for name, content in files.items():
        write(f"work/{name}", content)
    assert cli("submit", problem(), "work").returncode == 0
    assert cli("history", "--restore", 1).stdout == "Wrote attempt-1\n"
    assert {name: (tmp_path / "attempt-1" / name).read_bytes() for name in files} == files
    assert cli("submit", "p", "attempt-1").returncode == 0
    assert cli("history", "--restore", 1, "--out", "work").returncode == 2
    assert "lib/maths.py\ndef twice" in cli("history", "--show", 2).stdout


@pytest.mark.confined
def test_the_learners_code_is_kept_and_not_a_packages_driver(write, cli, tmp_path):
    write("pack/problem.yaml", "name: Twice\nlimits: {time_limit: 2}")
    write("pack/data/secret/1.in", "21\n")
    write("pack/data/secret/1.ans", "42\n")
    write("pack/include/python3/main.py", "from mine import twice\nprint(twice(int(input())))")
    code = "def twice(x): return 2 * x\n"
    assert cli("submit", "pack", write("mine.py", code)).returncode == 0
    cli("history", "--restore", 1)
    assert (tmp_path / "mine-1.py").read_text() == code


def test_problems_that_share_an_id_are_told_apart(course, is_solved, write, cli):
    first, second = course("c1", 2), course("c2", 3)
    cli("submit", first, write("my.py", DOUBLE))
    cli("hint", first)
    assert is_solved("c1") and not is_solved("c2")
    assert "No attempts" in cli("history", second).stdout
    assert "Two." not in cli("hint", second).stdout and "Two." in cli("hint", first).stdout
    assert "0 of 23" in cli("progress", "--problems", "c2").stdout


@pytest.mark.parametrize(
    "changes",
    ["move", "zip", "statement", "title", "test", "move statement", "move test", "title test"],
)
def test_a_problem_stays_solved_when_it_is_moved_or_edited(
    course, is_solved, write, cli, tmp_path, changes
):
    folder = course("c1", 2)
    course("c2", 3)
    cli("submit", folder, write("my.py", DOUBLE))
    definition = folder / "problem.yaml"
    if "statement" in changes:
        definition.write_text(definition.read_text().replace("Multiply", "Scale"))
    if "title" in changes:
        definition.write_text(definition.read_text().replace("Exercise", "Task"))
    if "test" in changes:
        write(folder / "tests/2.in", "1\n")
        write(folder / "tests/2.ans", "2\n")
    place = folder.parent
    if "move" in changes:
        place = place.rename(tmp_path / "last year")
    if "zip" in changes:
        place = Path(shutil.make_archive(tmp_path / "zips/p1", "zip", folder)).parent
    assert is_solved(place) and not is_solved("c2")


def test_another_problem_in_the_same_place_is_not_solved(course, is_solved, write, cli):
    cli("submit", course("c1", 2), write("my.py", DOUBLE))
    course("c1", 3, title="Something else")
    assert not is_solved("c1")


def test_a_history_of_the_first_schema_opens_whole(write, cli, home, tmp_path):
    write(home / "history.sqlite", (RELEASED / "history-1.sqlite").read_bytes())
    assert "1 of 22 problems solved" in cli("progress").stdout
    assert "Hint 2 of" in cli("hint", "edit_distance").stdout
    cli("history", "--restore", 2)
    assert (tmp_path / "sum-2.py").read_bytes() == b"print(sum(map(int, input().split())))\r\n"
    cli("submit", "a_plus_b", write("new.py", "("))
    rows = [line.split() for line in cli("history", "a_plus_b").stdout.splitlines()[1:]]
    assert [(row[0], row[4]) for row in rows] == [("1", "WA"), ("2", "AC"), ("4", "CE")]
