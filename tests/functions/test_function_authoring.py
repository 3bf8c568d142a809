"""An instructor's way through a function problem, by the real commands."""

import ast
import re
from pathlib import Path

import pytest

GUIDE = (Path(__file__).parents[2] / "docs/functions.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"(?s)```\w+\n(.*?)```", GUIDE)
DEFINITION, REFERENCE, FAILURE, VALIDATOR, CHECKER = BLOCKS[:5]


@pytest.fixture
def pca(write):
    write("problems/pca/solutions/reference.py", REFERENCE)
    return write("problems/pca/problem.yaml", DEFINITION).parent


def test_the_guides_example_is_sound_in_two_files_and_25_lines(pca, cli, write, home):
    assert len((DEFINITION + REFERENCE).splitlines()) <= 25
    assert "pca: sound (11 tests" in cli("verify", "pca").stdout
    write("my.py", REFERENCE.replace("(len(X) - 1)", "len(X)"))
    assert FAILURE in cli("test", "pca", "my.py").stdout
    found = cli("stress", "pca", "my.py", "--json").json["counterexample"]
    X, k = map(ast.literal_eval, found["input"].splitlines())
    assert (len(X), len(X[0]), k) == (2, 1, 1)


def test_the_guides_validator_and_checker_work(pca, cli, write):
    write(pca / "validator.py", VALIDATOR)
    write(pca / "checker.py", CHECKER)
    write(pca / "problem.yaml", re.sub("stress.*\n", "", DEFINITION))
    assert "pca: sound" in cli("verify", "pca").stdout
    write(
        pca / "checker.py",
        CHECKER.replace("abs(abs(result)", "not abs(abs(result)").replace("<", ">"),
    )
    write(pca / "tests/wide.in", "[[1.0], [2.0]]\n2\n")
    shown = " ".join(cli("verify", "pca").stdout.split())
    assert "test wide is not valid: it fails `assert X.ndim" in shown and "accepts nan" in shown


def test_what_a_learner_reads(pca, cli, write, tmp_path, home):
    shown = cli("show", "pca").stdout
    for part in "def pca(X: np.ndarray, k: int)", ">>> pca([[0.0, 0.0], [2.0, 0.0]], 1)", "sklearn":
        assert part in shown
    cli("start", "pca")
    imported, function = ast.parse((tmp_path / "pca.py").read_text()).body
    assert ast.unparse(imported) == "import numpy as np"
    assert "largest eigenvalues" in ast.get_docstring(function)
    reference = pca / "solutions/reference.py"
    tried = cli("test", "pca", reference, "--input", "-", input="[[1.], [3.]]\n1").stdout
    assert "Call\n  pca([[1.0], [3.0]], 1)\nReturned\n  [2.0]" in tried
    refused = cli("test", "pca", reference, "--input", "-", input="[[1.], [3., 4]]\n1")
    assert refused.returncode == 2 and "X cannot be made" in refused.stderr
    cli("site", write("set.yaml", "title: Week 1\nproblems: [pca]"), "--out", "site")
    page = (tmp_path / "site/problems/pca.html").read_text(encoding="utf-8")
    assert "pca([[0.0, 0.0], [2.0, 0.0]], 1)" in page and "<code>sklearn</code>" in page


def test_tests_are_written_out_as_literals_and_follow_the_signature(pca, cli, write, tmp_path):
    cli("data", "pca", "--out", "data")
    assert (tmp_path / "data/sample-1.in").read_text() == "[[0.0, 0.0], [2.0, 0.0]]\n1\n"
    X, k = map(ast.literal_eval, (tmp_path / "data/random-1.in").read_text().splitlines())
    assert len(ast.literal_eval((tmp_path / "data/random-1.ans").read_text())) == k <= len(X[0])
    write(pca / "problem.yaml", DEFINITION.replace("X: np.ndarray", "X"))
    assert "'list' object has no attribute 'mean'" in cli("data", "pca", "--out", "data").stderr


def test_the_scaffold_is_sound(cli):
    cli("new", "means", "--kind", "function")
    assert "means: sound" in cli("verify", "means").stdout


@pytest.mark.parametrize(
    "old, new, finding",
    [
        ("checker: {tolerance: 1e-6}\n", "", "holds rounded reals"),
        ("def pca(X", "def pca(*X", "has *args"),
        ("def pca(", "def pca ((", "is not the first line of a Python function"),
        ("k: int", "k, m", "needs a value for each argument, not 2 values"),
        ("output: [2.0]", "output: two", "text needs quotes"),
        ("sklearn", "numpy.linalg.SVD", "there is no numpy.linalg.SVD"),
        ("sklearn", "list.sort", "list.sort is a method"),
        ("sklearn", "numpy.linalg.eigvalsh", "does not allow numpy.linalg.eigvalsh"),
    ],
    ids=range(8),
)
def test_what_verify_finds(old, new, finding, pca, cli, write):
    write(pca / "problem.yaml", re.sub("stress.*\n", "", DEFINITION).replace(old, new))
    done = cli("verify", "pca")
    assert done.returncode == 1 and finding in " ".join(done.stdout.split())


@pytest.mark.confined
def test_an_exported_package_calls_the_function(total, cli, write):
    total("solutions: [{file: main.py}]", {"solutions/main.py": "total = sum"})
    cli("export", "total", "--out", "out")
    write("right.py", "def total(xs):\n    print('noise')\n    return float(sum(xs))")
    write("wrong.py", "def total(xs):\n    return [sum(xs)]")
    assert cli("submit", "out/total", "right.py", "--json").json["verdict"] == "AC"
    assert (
        "returned [3], expected 3"
        in cli("submit", "out/total", "wrong.py", "--json").json["message"]
    )
