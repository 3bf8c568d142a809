"""A stored result is used again only while all that it depends on stays the same."""

import contextlib
import os
import shutil
import sqlite3
import subprocess
from pathlib import Path

import pytest
from processes import wait_until

import judge
from judge.classroom.grading.store import Store

pytestmark = [pytest.mark.confined, pytest.mark.usefixtures("course")]

ECHO = "print(input())\n"


@pytest.fixture
def grading(judge_command, tmp_path):
    """Starts a run, whose programs are built and run below tmp/."""

    def start():
        (tmp_path / "tmp").mkdir()
        command = [*judge_command, "grade", "set.yaml", "class", "--out", "out", "-j", "1"]
        environment = os.environ | {"TMPDIR": str(tmp_path / "tmp")}
        return subprocess.Popen(command, cwd=tmp_path, env=environment)

    return start


def names_under(folder):
    return {name for _, _, names in os.walk(folder) for name in names}


def test_a_run_judges_the_problem_that_it_hashed(grade, grading, write, tmp_path):
    for number in range(5):
        slow = f"import time\nopen('started', 'w')\ntime.sleep(0.3)\n{ECHO}# {number}"
        write(f"class/s{number}/echo.py", slow)
    with grading() as run:
        wait_until(lambda: "started" in names_under(tmp_path / "tmp"))
        write("problems/echo/tests/1.ans", "edited\n")
        assert run.poll() is None
    write("problems/echo/tests/1.ans", "a\n")
    done = grade()
    assert "5 unchanged" in done.stdout
    assert {cells[1] for cells in done.grades.values()} == {"echo", "100"}
    assert not (tmp_path / "out/.judge-problems").exists()


@pytest.mark.needs("g++")
def test_mended_flags_judge_that_language_again(grade, write, home):
    write("class/ann/echo.cpp", "#include <cstdio>\nint main() { puts(WORD); }")
    write("class/bob/echo.py", ECHO)
    assert grade().grades["ann"][1] == "0"
    write(home / "config.yaml", """languages: {cpp: {flags: ['-DWORD="a"']}}""")
    done = grade()
    assert "(1 file judged, 1 unchanged)" in done.stdout and done.grades["ann"][1] == "100"


def test_another_judge_or_limit_judges_everything_again(grade, write, tmp_path):
    write("class/ann/echo.py", ECHO)
    grade()
    root, copy = Path(judge.__file__).parent.parent, tmp_path / "copy"
    for folder in "judge", "templates":
        shutil.copytree(root / folder, copy / folder)
    (copy / "problems").mkdir()
    assert "1 unchanged" in grade(env={"PYTHONPATH": str(copy)}).stdout
    with open(copy / "judge/core/compare.py", "a") as file:
        file.write("# mended\n")
    assert "(1 file judged)" in grade(env={"PYTHONPATH": str(copy)}).stdout
    assert "(1 file judged)" in grade("--time-factor", "2", env={"PYTHONPATH": str(copy)}).stdout


@pytest.mark.needs("go")
def test_a_cache_deleted_during_a_build_costs_no_mark(grade, grading, write, home, tmp_path):
    program = 'package main\nimport "fmt"\nfunc main() { fmt.Println("a") }'
    write("class/ann/echo.go", program)
    grade()  # from now on Go is known to work
    write("class/ann/echo.go", f"{program} // changed")
    with grading() as run:
        for _ in range(3):
            shutil.rmtree(home / "cache/tools", ignore_errors=True)
            wait_until(lambda: run.poll() is not None or names_under(home / "cache/tools"))
    assert "ann,0,0" not in (tmp_path / "out/grades.csv").read_text()
    assert grade().grades["ann"][1] == "100"


def test_a_store_of_schema_1_opens_whole(grade, write, tmp_path):
    def contents():
        with contextlib.closing(sqlite3.connect(file)) as database:
            queries = "SELECT * FROM sources", "SELECT job, is_final, result FROM results"
            return {row for query in queries for row in database.execute(query)}

    old = Path(__file__).parent / "fixtures/results-schema-1.sqlite"
    file = write("out/results.sqlite", old.read_bytes())
    before = contents()
    write("class/ann/echo.py", ECHO)
    done = grade()
    assert "(1 file judged)" in done.stdout and done.grades["ann"][1] == "100"
    assert len(before) == 4 and before < contents()
    with contextlib.closing(Store(tmp_path / "out")) as store:
        scores = [store.result(row[0]).report.score for row in before if len(row) == 3]
    assert sorted(scores) == [0, 100]


def test_a_file_beside_a_problem_counts_once_it_is_linked_in(grade, write, problem, tmp_path):
    shared = write("problems/shared/right.py", ECHO)
    write("class/ann/echo.py", ECHO)
    problem("solutions: [{file: ../../shared/right.py}]", [("a\n", "a\n")], name="echo")
    (solutions := tmp_path / "problems/echo/solutions").mkdir()
    assert "outside its folder" in grade().stderr
    problem("solutions: [{file: right.py}]", [("a\n", "a\n")], name="echo")
    (solutions / "right.py").symlink_to(shared)
    assert grade().grades["ann"][1] == "100"
    shared.write_text(f"{ECHO}# edited")
    assert "(1 file judged)" in grade().stdout


def test_a_judge_error_names_the_problems_own_file(grade, write):
    write("problems/echo/checker.py", "def check(test, output, answer):\n    raise KeyError")
    write("problems/double/generators.py", "raise KeyError")
    write("problems/double/solutions/right.py", "raise KeyError")
    write("class/ann/echo.py", ECHO)
    write("class/ann/double.py", ECHO)
    done = grade()
    assert done.returncode == 3 and "problems/double/" in done.stdout
    assert ".judge-problems" not in done.stdout
