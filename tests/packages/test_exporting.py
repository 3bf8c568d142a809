import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

DOUBLE = "print(2 * int(input()))\n"
GROUPS = """
    samples: [{input: 1, output: 2}]
    groups:
      - {name: små, points: 30, tests: [{input: 2}, {input: 3}]}
      - {name: large, points: 70, tests: [{input: 5000000}]}
    solutions:
      - {file: right.py}
      - {file: off by one.py, expect: WA}
"""
SOLUTIONS = {
    "solutions/right.py": "import aid\nprint(aid.FACTOR * int(input()))",
    "solutions/aid.py": "FACTOR = 2",
    "solutions/off by one.py": "x = int(input())\nprint(2 * x + (x > 9))",
}
CHECKER = "def check(test, output, answer):\n    return output.integer() == answer.integer()"
KINDS = {
    "exact": ("", {}),
    "tolerance": ("    checker: {tolerance: 1e-6}\n", {}),
    "checker": (
        "",
        {"checker.py": CHECKER, "validator.py": "def validate(lines): lines.integer(1, 10**7)"},
    ),
}


def passed_verifyproblem(package):
    # The system's Python has no judge installed. The statement's check would need LaTeX.
    parts = "-p", "config", "data", "validators", "submissions"
    command = [Path(sys.executable).with_name("verifyproblem"), package, "-j", "2", *parts]
    environment = os.environ | {"PATH": f"{sys.base_prefix}/bin:/usr/bin:/bin"}
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert done.returncode == 0 and " 0 errors" in done.stdout, done.stdout + done.stderr
    return done.stdout


@pytest.mark.needs("pypy3")
@pytest.mark.parametrize("kind", KINDS)
def test_an_export_judges_alike_and_passes_verifyproblem(problem, cli, submit, tmp_path, kind):
    settings, files = KINDS[kind]
    original = problem(GROUPS + settings, (), SOLUTIONS | files, name="Two_Times")
    assert cli("export", original, "--out", "out").returncode == 0
    exported = tmp_path / "out/twotimes"
    assert (exported / ".timelimit").read_text() == "2\n"
    codes = DOUBLE, SOLUTIONS["solutions/off by one.py"], "print(2)", "print('2.0')", "1 / 0"
    for code in *codes, "x = int(input())\nprint(2 * x * (x > 1))":
        ours, theirs = submit(original, code), submit(exported, code)
        assert (ours.verdict, ours.score) == (theirs.verdict, theirs.score), code
    assert cli("verify", exported).returncode == 0
    assert "off_by_one.py (Python 3 (w/PyPy3)) OK: AC (30)" in passed_verifyproblem(exported)


@pytest.mark.needs("pypy3")
def test_partial_scores_are_right_as_written(problem, cli, tmp_path):
    groups = ", ".join(f"{{name: g{x}, tests: [{{input: {x}}}]}}" for x in range(1, 7))
    settings = f"""
        samples: [{{input: 9, output: 18}}]
        groups: [{groups}]
        solutions:
          - {{file: right.py}}
          - {{file: half.py, expect: WA}}
          - {{file: sample.py, expect: RE}}
          - {{file: secret.py, expect: WA}}
    """
    solutions = {
        "solutions/right.py": DOUBLE,
        "solutions/half.py": "print(2 * int(input()) % 7)",
        "solutions/sample.py": "print({9: 18}[int(input())])",
        "solutions/secret.py": "print(2 * int(input()) % 13)",
    }
    done = cli("export", problem(settings, (), solutions), "--out", "out")
    assert "secret.py is left out. It gets full marks" in done.stdout + done.stderr
    said = passed_verifyproblem(tmp_path / "out/p")
    assert dict(re.findall(r"(\w+/\w+)\.py .* OK: (\w+(?: \(\d+\))?)", said)) == {
        "accepted/right": "AC (100)",
        "partially_accepted/half": "AC (50)",
        "run_time_error/sample": "RTE",
    }


def test_letter_case_counts_as_it_did(problem, cli, submit, tmp_path):
    for settings, verdict in ("", "WA"), ("checker: {ignore_case: true}", "AC"):
        assert cli("export", problem(settings, [("", "YES\n")]), "--out", "out").returncode == 0
        assert submit(tmp_path / "out/p", "print('yes')").verdict == verdict


def test_only_an_untouched_export_is_replaced(problem, cli, write, tmp_path):
    cli("export", problem(), "--out", "out")
    mine = write("out/p/data/secret/mine.in", "1\n")
    done = cli("export", "p", "--out", "out")
    assert done.returncode == 2 and "edited since" in done.stderr and mine.exists()
    assert cli("export", "p", "--out", "problems").returncode == 2
    assert os.listdir(tmp_path / "out") == ["p"]
