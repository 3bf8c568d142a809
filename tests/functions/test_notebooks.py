import json

import pytest

from judge import engine
from judge.errors import UsageError
from judge.storage.notebooks import notebook_source

RIGHT = "def total(xs):\n    return sum(xs)"


def test_only_what_the_function_needs_is_run(total, notebook):
    file = notebook(
        "Home work.IPYNB",
        "%matplotlib inline\nimport absent.pyplot as plt\nimport fractions, os\nimport sys",
        "xs = open('data.csv').read()\nplt.plot(xs)",
        "ZERO = 1 - 1\nmodel = 0\nwhile True:\n    model += ZERO",
        "def other(:\n    pass",
        "%%time\nsys.setrecursionlimit(9000)\nTABLE = {}\nalias = TABLE",
        "for n in range(9):\n    alias[n] = n",
        "import time as sns\nsns.sleep(len(TABLE) * 100)",
        "def deep(n):\n    return n and deep(n - 1)\ndef total(xs):\n    return 'draft'",
        "def total(xs):\n    return TABLE[sum(xs)] + deep(5000) + ZERO",
        "total = fractions.Fraction(3)\nother(total([1]))",
    )
    report = engine.submit(total("imports: {forbid: [fractions]}"), file)
    assert report.verdict == "AC", report.message


@pytest.mark.parametrize(
    "cells, verdict, message",
    [
        (["x = 1", "\ndef total(xs):\n    return xs[5]"], "RE", "range (cell 3, line 3)."),
        (["!ls\nimport absent", "def total(xs):\n    return absent.x"], "RE", "(cell 2, line 2)"),
        (["x = 1", "def total(xs):\nreturn 3"], "CE", "cell 3, line 2"),
        (["def add(:", "def total(xs):\n    return add(xs)"], "CE", "cell 2, line 1"),
        ([], "RE", "no function called total"),
    ],
    ids=range(5),
)
def test_errors_name_the_cell_and_line(cells, verdict, message, total, notebook):
    report = engine.submit(total(), notebook("my.ipynb", *cells))
    assert report.verdict == verdict and message in report.message


def test_magics_are_skipped_and_python_that_looks_like_them_is_not(problem, notebook):
    file = notebook(
        "my.ipynb",
        "!pip install \\\n  numpy\npip install scipy\n!echo don't (\nfiles = !ls\nlen?",
        "%%bash\nexit 1",
        "  from __future__ import annotations\n  %time x = int(input())",
        "if x:\n    %pwd\ntext = '''\n%a\n!b'''\ny = (x\n% 100\n!= 0)",
        "print(x * 2 * y if text.split() == ['%a', '!b'] else 0)",
    )
    report = engine.submit(problem(), file)
    assert report.verdict == "AC", report.message


def test_notebooks_as_they_are_saved(notebook):
    text = notebook("my.ipynb", "x = 'é'\r\ny = 2").read_text()
    clean = notebook_source("my.ipynb", text.encode())
    with_picture = json.loads(text) | {"metadata": {"picture": "A" * 3_000_000}}
    old_cells = [{"cell_type": "markdown", "source": "", "metadata": {}}]
    old_cells += [{"cell_type": "code", "input": "x = 'é'\ny = 2", "outputs": [], "metadata": {}}]
    old = {"nbformat": 3, "nbformat_minor": 0, "metadata": {}, "worksheets": [{"cells": old_cells}]}
    for content in text.encode("utf-8-sig"), text.encode("utf-16"), with_picture, old:
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        assert notebook_source("my.ipynb", content) == clean


@pytest.mark.parametrize("content", ["", RIGHT, "[]", '{"nbformat": 4}', "[" * 10**5], ids=range(5))
def test_what_is_no_notebook_gets_one_message(content):
    with pytest.raises(UsageError, match="not a notebook that Jupyter could open"):
        notebook_source("my.ipynb", content.encode())


def test_a_notebook_in_another_language_is_refused(notebook):
    content = json.loads(notebook("my.ipynb", "x <- 1").read_text())
    content["metadata"] = {"kernelspec": {"language": "R"}}
    with pytest.raises(UsageError, match="a notebook in R"):
        notebook_source("my.ipynb", json.dumps(content).encode())


def test_history_gives_back_a_program_that_does_the_same(total, notebook, cli, home):
    total()
    notebook("my.ipynb", "import absent", RIGHT)
    assert cli("submit", "total", "my.ipynb").returncode == 0
    assert "my-1.py" in cli("history", "--restore", 1).stdout
    assert cli("submit", "total", "my-1.py").returncode == 0


def test_a_reference_may_be_a_notebook(problem, notebook, submit):
    settings = "function: def total(xs)\ngroups: [{name: a, tests: [{input: [4, 5]}]}]\n"
    folder = problem(settings + "solutions: [{file: key.ipynb}]", ())
    notebook(folder / "solutions/key.ipynb", "!ls", RIGHT)
    assert "returned 2, expected 9" in submit(folder, "total = len").message
