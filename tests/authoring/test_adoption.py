import os
import subprocess

import pytest


def contents(folder):
    files = (it for it in folder.rglob("*") if it.is_file())
    return {it.relative_to(folder).as_posix(): it.read_bytes() for it in files}


@pytest.mark.parametrize(
    "names",
    [
        "1.in 1.out 2.in 2.ans",
        "C.IN c.Out b.in.txt b.out.txt",
        "input/1.in output/1.out input/2.in output/2.out",
        "small/1.in small/1.out large/1.in large/1.out",
        "Tests/1.in Tests/1.out 2.in 2.out",
    ],
)
def test_one_step_makes_a_problem_and_loses_nothing(write, cli, submit, tmp_path, names):
    for name, text in zip(names.split(), [b"1\r\n", b"2", b"5\n", b"10\n"], strict=True):
        write(f"Bob's week 1/{name}", text)
    folder = write("Bob's week 1/a.out", b"\0binary").parent
    before = contents(folder)
    assert cli("new", folder, stdin=subprocess.DEVNULL).returncode == 0
    after = contents(folder)
    del after["problem.yaml"]
    assert sorted(after.values()) == sorted(before.values()) and "a.out" in after
    report = submit(folder, "print(2 * int(input()))")
    assert (report.verdict, len(report.tests)) == ("AC", 2)


def test_a_clash_changes_nothing(write, cli, tmp_path):
    for name in "1.in", "1.out", "2.in", "2.out", "tests/2.in/kept":
        write(f"hw/{name}", name)
    before = contents(tmp_path / "hw")
    assert "in the way" in cli("new", "hw").stderr
    assert contents(tmp_path / "hw") == before


def test_a_folder_that_only_shares_the_name_is_left_alone(write, cli, tmp_path):
    write("web/requirements.in", "flask")
    cli("new", "web")
    assert list(contents(tmp_path / "web")) == ["requirements.in"]
    assert (tmp_path / "problems/web/problem.yaml").exists()


@pytest.fixture
def untidy(write):
    write("problems/hw/1.out", "3")
    return write("problems/hw/1.in", b"1 2 \r\n").parent


def test_nothing_is_trimmed_unasked_or_waited_for(untidy, cli):
    read, write = os.pipe()
    with open(read) as silent, open(write):
        assert "--trim" in cli("new", "hw", stdin=silent).stdout
    assert contents(untidy)["tests/1.in"] == b"1 2 \r\n"
    cli("new", "hw", "--trim")
    assert (
        contents(untidy).items() >= {"tests/1.in": b"1 2\n", "untrimmed/1.in": b"1 2 \r\n"}.items()
    )
    assert cli("verify", "hw").returncode == 0


@pytest.mark.parametrize(("reply", "result"), [(b"y\n", b"1 2\n"), (b"n\n", b"1 2 \r\n")])
def test_a_terminal_is_asked(untidy, cli, reply, result):
    ours, theirs = os.openpty()
    with open(ours, "wb", buffering=0) as keyboard, open(theirs) as terminal:
        keyboard.write(reply)
        assert "Trim them" in cli("new", "hw", stdin=terminal).stdout
    assert contents(untidy)["tests/1.in"] == result
