"""The search for a small edit, through real processes."""

import json
import textwrap

import pytest

from judge.core.budget import Budget
from judge.core.verdict import Verdict
from judge.engine import open_submission
from judge.explain.gathering import gather
from judge.explain.mending import find_mend, holds

SUMS = [(f"{n}\n", f"{n * (n + 1) // 2}\n") for n in (1, 2, 5, 9, 30)]
REFERENCE = "solutions: [{file: reference.py}]\n"
STRESS = REFERENCE + "stress: {generator: any_number}\n"
SUM_FILES = {
    "solutions/reference.py": "n = int(input())\nprint(n * (n + 1) // 2)\n",
    "generators.py": "def any_number(rng):\n    return f'{rng.randint(0, 60)}\\n'\n",
}
SHORT_LOOP = """\
n = int(input())
total = 0
for i in range(n):  # every number
    total += i
print(total)
"""
SUM_IN_C = """\
#include <stdio.h>
int main(void) {
    int n, total = 0;
    scanf("%d", &n);
    for (int i = 1; i < n; i++)
        total += i;
    printf("%d\\n", total);
}
"""
COUNTS = [
    ("[1, 2, 2]\n2\n", "2\n"),
    ("[]\n1\n", "0\n"),
    ("[3, 4]\n3\n", "1\n"),
    ("[5]\n4\n", "0\n"),
]
COUNT = """\
def count(items, wanted):
    found = 0
    for item in items:
        if item >= wanted:
            found += 1
    return found
"""


@pytest.fixture
def search(write):
    """The explanation. A mend is judged once more, as a new submission."""

    def mend(folder, code, name="my.py", seconds=60, path=None):
        file = write(name, code)
        with open_submission(folder, path or file) as submission:
            evidence = gather(submission, submission.judge(), Budget(2))
            found = find_mend(evidence._replace(budget=Budget(seconds)))
        if found.mend and not name.endswith(".ipynb"):
            file.write_bytes(found.mend.source.encode())
            with open_submission(folder, path or file) as submission:
                assert submission.judge().verdict is Verdict.AC
        return found

    return mend


@pytest.mark.parametrize("runner", ["", "portable"])
def test_one_edit_is_found_without_a_reference(problem, search, monkeypatch, runner):
    if runner:
        monkeypatch.setenv("JUDGE_RUNNER", runner)
    found = search(problem(tests=SUMS), SHORT_LOOP)
    assert found.mend.source == SHORT_LOOP.replace("range(n)", "range(n + 1)")
    assert found.mend.lines == (3,)
    (cause,) = found.causes
    assert (cause.kind, cause.line) == ("edit", 3)
    assert "off by one" in cause.message and "+ 1" not in cause.message


def test_two_separate_slips_are_both_named(problem, search):
    code = SHORT_LOOP.replace("print(total)", "print(totl)")
    found = search(problem(STRESS, SUMS, SUM_FILES), code)
    assert found.mend.lines == (3, 5)
    assert "line 5" in found.causes[0].message


def test_endless_and_fatal_versions_cost_only_themselves(problem, search):
    code = """
        import os, sys
        n, total = int(sys.stdin.buffer.read()), 0
        if n < 0:
            os._exit(3)
        while n > 1:
            try:
                total += n
                n -= 1
            except BaseException:
                pass
        os.write(1, b"%d" % total)
    """
    assert search(problem(tests=SUMS), code).mend.lines == (5,)


@pytest.mark.parametrize(("settings", "mended"), [("", "x * x"), (STRESS, "2 * x")])
def test_fresh_inputs_expose_an_edit_that_only_fits_the_tests(problem, search, settings, mended):
    files = SUM_FILES | {"solutions/reference.py": "x = int(input())\nprint(2 * x)\n"}
    folder = problem(settings, [("2\n", "4\n")], files if settings else {})
    found = search(folder, "x = int(input())\nprint(x * x + 1)\n")
    assert found.mend.source == f"x = int(input())\nprint({mended})\n"


def test_one_test_alone_bears_out_no_far_fetched_edit(problem, search):
    folder = problem(tests=[("3\n", "9\n")])  # `x * x` would pass
    assert search(folder, "x = int(input())\nprint(x + x)\n", seconds=2).mend is None


@pytest.mark.needs("gcc")
def test_a_small_input_may_take_long(problem, search):
    code = SUM_IN_C.replace("i < n", "i <= n")
    found = search(problem(tests=[*SUMS, ("3000000\n", "4500001500000\n")]), code, "my.c")
    assert "long long n, total" in found.mend.source


def test_a_stub_is_not_filled_in_from_the_reference(problem, search):
    files = {"solutions/reference.py": COUNT.replace(">=", "==")}
    folder = problem("function: def count(items, wanted)\n" + REFERENCE, COUNTS, files)
    assert search(folder, "def count(items, wanted):\n    return\n", seconds=2).mend is None


def test_a_method_is_mended_beside_its_trial_calls(problem, search):
    method = textwrap.indent(COUNT.replace("count(", "count(self, "), "    ")
    code = f"class Solution:\n{method}\nprint(Solution().count([1], int(input())))\n"
    found = search(problem("function: def count(items, wanted)\n", COUNTS), code)
    assert found.mend.source == code.replace(">=", "==")


def test_a_notebook_is_mended(problem, search):
    codes = ["%matplotlib inline\nimport not_installed", COUNT]
    cells = [{"cell_type": "code", "metadata": {}, "outputs": [], "source": it} for it in codes]
    notebook = json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})
    found = search(problem("function: def count(items, wanted)\n", COUNTS), notebook, "my.ipynb")
    assert COUNT.replace(">=", "==") in found.mend.source


def test_a_folders_modules_keep_nothing_from_one_version_to_the_next(problem, search, write):
    folder = write("program/tally.py", "seen = []\n").parent
    code = """
        from tally import seen
        for i in range(int(input())):
            seen.append(i)
        print(sum(seen))
    """
    found = search(problem(tests=SUMS), code, "program/main.py", path=folder)
    assert len(found.mend.lines) == 1


def test_a_checker_decides_what_passes(problem, search):
    checker = """
        def check(test, output, answer):
            if output.integer() + output.integer() != test.integer():
                output.reject("Wrong sum.")
    """
    tests = [("7\n", "0 7\n"), ("4\n", "0 4\n"), ("11\n", "0 11\n")]
    code = "n = int(input())\nprint(n // 2, n + n // 2)\n"
    found = search(problem("", tests, {"checker.py": checker}), code)
    assert found.mend.source == code.replace("+", "-")


def test_a_tolerance_is_heeded(problem, search):
    settings = "checker: {tolerance: 1e-3}\n"
    code = "x = int(input())\nprint(x // 3)\n"
    found = search(problem(settings, [("1\n", "0.3333\n"), ("5\n", "1.6667\n")]), code)
    assert found.mend.source == code.replace("//", "/")


def test_named_files_are_read_and_written(problem, search):
    code = SHORT_LOOP.replace("input()", "open('n.in').read()")
    code = code.replace("print(total)", "print(total, file=open('n.out', 'w'))")
    found = search(problem("files: {input: n.in, output: n.out}\n", SUMS), code)
    assert found.mend.source == code.replace("range(n)", "range(n + 1)")


def test_a_dialogue_is_mended(search):
    code = """
        lo, hi = 1, int(input())
        while True:
            mid = (lo + hi) // 2
            print(mid, flush=True)
            reply = input()
            if reply == "correct": break
            if reply == "higher": lo = mid
            else: hi = mid - 1
    """
    assert "lo = mid + 1" in search("guess_number", code).mend.source


@pytest.mark.needs("gcc")
@pytest.mark.parametrize("runner", ["", "portable"])
def test_c_is_mended_with_its_line_ends_kept(problem, search, monkeypatch, runner):
    if runner:
        monkeypatch.setenv("JUDGE_RUNNER", runner)
    code = SUM_IN_C.replace("\n", "\r\n")
    found = search(problem(tests=SUMS), code.encode(), "my.c")
    assert found.mend.source == code.replace("i < n", "i <= n")


@pytest.mark.needs("g++")
def test_cpp_gets_a_wider_type(problem, search):
    code = (
        "#include <iostream>\nint main() {\n  int x;\n  std::cin >> x;\n  std::cout << 2 * x;\n}\n"
    )
    tests = [("21\n", "42\n"), ("5000000000\n", "10000000000\n")]
    assert search(problem(tests=tests), code, "my.cpp").mend.source == code.replace(
        "int x", "long long x"
    )


@pytest.mark.needs("g++")
def test_cpp_is_mended_among_contest_macros(problem, search):
    code = """
        #include <cstdio>
        #define int long long
        #define rep(i, n) for (int i = 0; i < (n); i++)
        signed main() {
            int n, total = 0;
            scanf("%lld", &n);
            auto add = [&](int x) { total += x; };
            rep(i, n) {
                add(i - 1);
            }
            rep(i, 1) printf("%lld", total);
        }
    """
    assert "add(i + 1);" in search(problem(tests=SUMS), code, "my.cpp").mend.source


def test_a_text_from_elsewhere_must_pass_fresh_inputs_too(problem, write):
    folder = problem(STRESS, SUMS, SUM_FILES)
    right = SHORT_LOOP.replace("range(n)", "range(n + 1)")
    with open_submission(folder, write("my.py", SHORT_LOOP)) as submission:
        evidence = gather(submission, submission.judge(), Budget(2))._replace(budget=Budget(60))
        assert holds(evidence, right).lines == (3,)
        assert holds(evidence, right.replace("n + 1", "min(n, 40) + 1")) is None


def test_the_edit_waits_for_hint_mend(problem, write, cli, home):
    folder = problem(tests=SUMS)
    assert "not submitted" in cli("hint", folder, "--mend").stderr
    file = write("my.py", SHORT_LOOP)
    shown = cli("submit", folder, file, "--explain", "60").stdout
    assert "--mend" in shown and "n + 1" not in shown
    file.write_text(SHORT_LOOP.replace("range(n)", "range(n + 1)"))
    lines = cli("hint", folder, "--mend").stdout.splitlines()
    assert "- for i in range(n):  # every number" in lines
    assert "+ for i in range(n + 1):  # every number" in lines
    cli("submit", folder, file)
    assert "needs no mend" in cli("hint", folder, "--mend").stderr
    cli("submit", folder, write("my.py", SHORT_LOOP), "--explain", "0")
    assert "No small edit" in cli("hint", folder, "--mend").stderr
