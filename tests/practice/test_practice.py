import contextlib
import os
import random
import signal
import sqlite3
import subprocess
import sys
import time

import pytest

pytestmark = pytest.mark.usefixtures("home")
DOUBLE = "print(2 * int(input()))"
WITH_REFERENCE = "samples: [{input: 1, output: 2}]\nsolutions: [{file: r.py}]"
FILES = {"solutions/r.py": DOUBLE, "validator.py": "def validate(lines): lines.integer(0, 99)"}


def test_start_never_overwrites(problem, cli, tmp_path):
    problem()
    assert cli("start", "p").stdout == "Wrote p.py. Try it with: judge test p p.py\n"
    (tmp_path / "p.py").write_text("my work")
    done = cli("start", "p")
    assert done.returncode == 2 and "--out" in done.stderr
    assert (tmp_path / "p.py").read_text() == "my work"
    assert cli("start", "p", "--out", "second.py").returncode == 0


def test_test_shows_all_output_and_stderr(problem, write, cli):
    code = "import sys\nprint(*range(500), sep='\\n')\nprint(*range(500, 999), file=sys.stderr)"
    done = cli("test", problem(WITH_REFERENCE, files=FILES), write("my.py", code))
    assert done.returncode == 1 and done.stdout.startswith("WA  sample-1")
    assert all(f"  {n}\n" in done.stdout for n in range(500)) and " 997 998\n" in done.stdout
    assert "No attempts yet" in cli("history").stdout


@pytest.mark.parametrize(
    ("typed", "code", "status", "said"),
    [
        ("7", DOUBLE, 0, "AC  your input"),
        ("\ufeff7\r\n", "print(1)", 1, "Expected\n  14\n"),
        (" 7 \n\n", "print(1)", 1, "Expected\n  14\n"),
        ("700", DOUBLE, 0, "700 is not between 0 and 99"),
        ("700", "1 / 0", 1, "ZeroDivisionError"),
        ("7", "(", 1, "CE  Compile error"),
    ],
)
def test_own_input(problem, write, cli, typed, code, status, said):
    arguments = "test", problem(WITH_REFERENCE, files=FILES), write("my.py", code), "--input"
    for done in cli(*arguments, write("in.txt", typed.encode())), cli(*arguments, "-", input=typed):
        assert done.returncode == status and said in done.stdout


def test_own_input_without_a_reference_or_a_file(problem, write, cli):
    arguments = "test", problem(), write("my.py", DOUBLE), "--input"
    assert "Your output\n  14\n" in cli(*arguments, "-", input="7").stdout
    done = cli(*arguments, "absent.txt")
    assert done.returncode == 2 and "absent.txt" in done.stderr


def test_watch_reruns_on_save(problem, write, judge_command):
    source = write("work/my.py", "print(0)")
    command = [*judge_command, "test", problem(), source, "--watch"]
    restore_ctrl_c = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, preexec_fn=restore_ctrl_c
    ) as judge:

        def next_result():
            return next(line for line in judge.stdout if "passed" in line or "CE" in line).strip()

        try:
            assert next_result() == "0 of 1 passed."
            write("work/draft", "(").replace(source)  # as editors save
            assert next_result() == "CE  Compile error"
            write("work/draft", DOUBLE).replace(source)
            assert next_result() == "1 of 1 passed."
        finally:
            judge.send_signal(signal.SIGINT)
    assert judge.returncode == 130


def test_hints_come_one_at_a_time(problem, cli):
    problem("hints: [First $x^2$., Second.]\neditorial: The method.")
    first, second, third = (cli("hint", "p").stdout for _ in range(3))
    assert "First x²." in first and "Second" not in first
    assert "First" in second and "Second." in second and "--editorial" in second
    assert third == second and "The method" not in third
    assert "The method." in cli("hint", "p", "--editorial").stdout
    assert "has no hints" in cli("hint", problem(name="q")).stdout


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


def test_progress_and_list_follow_the_history(write, cli):
    def listed(*options):
        return {row[0]: row[1] for row in map(str.split, cli("list", *options).stdout.splitlines())}

    assert "Try a_plus_b next" in cli("progress").stdout
    cli("submit", "a_plus_b", write("a.py", "print(sum(map(int, input().split())))"))
    cli("submit", "a_plus_b", write("a.py", "("))
    progress = cli("progress").stdout
    assert "1 of 22 problems solved" in progress and "like a_plus_b, it is about math" in progress
    assert ["warm-up", "1/1"] in [line.split()[:2] for line in progress.splitlines()]
    cli("submit", "edit_distance", "a.py")
    assert "Try edit_distance next" in cli("progress").stdout
    assert listed().items() >= {"a_plus_b": "solved", "edit_distance": "tried"}.items()
    assert set(listed("--tag", "DP", "--tag", "strings", "--difficulty", "hard")) == {
        "Id",
        "edit_script",
    }
    assert "Did you mean 'trees'" in cli("list", "--tag", "tree").stderr


RECORDING = """
import itertools, types
from judge.practice import history
report = types.SimpleNamespace(problem="p", file="f", language="c", verdict="AC", score=1, max_score=1)
for _ in itertools.count():
    history.record(report, bytes(50_000))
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


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("judge s", "stress"),
        ("judge submit edit_d", "edit_distance"),
        ("judge verify pca m", "mine"),
    ],
)
def test_completion(problem, cli, words, offered):
    problem(name="mine")
    place = str(len(words.split()) - 1)
    env = {"_JUDGE_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": place}
    assert f"plain,{offered}" in cli(env=env).stdout.splitlines()
