"""Function problems and notebooks under `judge grade`."""

import csv

import pytest

pytestmark = pytest.mark.confined

TOTAL = "def total(xs):\n    return sum(xs)"
LARGEST = "def largest(xs):\n    return max(xs)"


@pytest.fixture
def grade(total, problem, write, cli, tmp_path):
    total()
    problem("function: def largest(xs)", [("[4711, 2]", "4711")], name="largest")
    write("set.yaml", "title: Week 1\nproblems: [total, largest]")

    def run():
        done = cli("grade", "set.yaml", "class", "--out", "out")
        with open(tmp_path / "out/grades.csv", encoding="utf-8-sig", newline="") as file:
            done.marks = {name: tuple(marks) for name, *marks, _ in list(csv.reader(file))[1:]}
        done.said = " ".join(done.stdout.split())
        return done

    return run


def test_one_notebook_answers_several_problems(grade, notebook, write, tmp_path):
    notebook("class/ann/week1.ipynb", "import absent", TOTAL, "absent.plot()", LARGEST)
    notebook("class/ann/.ipynb_checkpoints/week1-checkpoint.ipynb", "pass")
    notebook("class/bob/Untitled.ipynb", TOTAL, "def largest(xs)\n    pass")
    notebook("class/cy/hw.ipynb", "from tools import add", "total = lambda xs: add(xs)")
    write("class/cy/tools.py", "add = sum")
    write("class/di/homework.py", f"{TOTAL}\n{LARGEST.replace('max', 'min')}")
    done = grade()
    assert done.returncode == 0, done.stdout
    expected = {"ann": ("100", "100"), "bob": ("100", "0"), "cy": ("100", "0"), "di": ("100", "0")}
    assert done.marks == expected
    assert "cell 3, line 1" in (tmp_path / "out/feedback/bob.html").read_text(encoding="utf-8")
    assert "4711" not in (tmp_path / "out/feedback/di.html").read_text(encoding="utf-8")


def test_a_mark_is_held_where_a_notebook_may_be_the_real_answer(grade, notebook, write):
    notebook("class/ann/week1.ipynb", TOTAL, LARGEST)
    write("class/ann/largest.py", "def largest(xs):\n    raise NotImplementedError")
    notebook("class/bob/one.ipynb", TOTAL)
    notebook("class/bob/two.ipynb", TOTAL.replace("sum", "len"), LARGEST)
    write("class/cy/week1.ipynb", '{"cells": [')
    done = grade()
    assert done.marks == {"ann": ("100", ""), "bob": ("", "100"), "cy": ("", "")}
    assert "It may hold the answer to largest too" in done.said
    assert "not a notebook that Jupyter could open" in done.said


def test_a_module_that_this_machine_lacks_holds_the_mark(grade, total, notebook, write):
    write("class/ann/total.py", f"import absent\n{TOTAL}")
    notebook("class/bob/hw.ipynb", "from absent import *", "def total(xs):\n    return add(xs)")
    write("class/cy/total.py", f"import json.absent\n{TOTAL}")
    done = grade()
    assert done.marks == {"ann": ("", "0"), "bob": ("", "0"), "cy": ("0", "0")}
    assert "imports absent, which the grading machine lacks" in done.said
    total("imports: {forbid: [absent]}")
    assert set(grade().marks.values()) == {("0", "0")}
