import shutil

import pytest

from judge.classroom.grading.snapshot import problem_digest, take_snapshot
from judge.storage import locations

SETTINGS = """
    solutions: [{file: right.py}]
    groups: [{name: all, tests: [{generator: number}]}]
"""
FILES = {
    "generators.py": "import random\nimport numpy\nfrom common.numbers import number",
    "validator.py": "from rules import validate",
    "solutions/right.py": "from common import FACTOR\nprint(FACTOR * int(input()))",
}
BANK = {
    "common/__init__.py": "FACTOR = 2",
    "common/numbers.py": """
        from pathlib import Path
        def number(rng): return Path(__file__).with_name("number.txt").read_text()
    """,
    "common/number.txt": "21",
    "common/unused.py": "",
    "rules.py": "def validate(lines): lines.integer(1, 100)",
    "random.py": "raise SystemExit",
    "numpy.py": "raise SystemExit",
}


@pytest.fixture
def folder(problem, write):
    for name, text in BANK.items():
        write(f"problems/{name}", text)
    return problem(SETTINGS, (), FILES)


def test_an_edit_to_shared_code_reaches_the_tests(folder, submit, write):
    assert submit(folder, "print(42)").verdict == "AC"
    write("problems/common/number.txt", "5")
    assert submit(folder, "print(10)").verdict == "AC"
    write("problems/common/__init__.py", "FACTOR = 3")
    assert submit(folder, "print(15)").verdict == "AC"


def test_a_submission_cannot_import_it(folder, submit):
    assert submit(folder, FILES["solutions/right.py"]).verdict == "RE"


def test_a_snapshot_carries_just_what_is_imported(folder, submit, write, tmp_path):
    before = problem_digest(folder)
    take_snapshot(folder, copy := tmp_path / "elsewhere/p")
    write("problems/common/unused.py", "x = 1")
    assert problem_digest(folder) == problem_digest(copy) == before
    write("problems/common/number.txt", "5")
    assert problem_digest(folder) != before
    assert submit(copy, "print(42)").verdict == "AC"


@pytest.mark.confined
def test_an_exported_package_needs_no_bank(folder, cli):
    cli("export", "p", "--out", "out")
    shutil.rmtree(folder.parent)
    done = cli("verify", "out/p")
    assert done.returncode == 0, done.stdout


def test_a_copy_of_a_bundled_problem_still_works(tmp_path, submit):
    copy = shutil.copytree(locations.bundled("problems") / "matrix_chain", tmp_path / "mine")
    assert submit(copy, "print(-1)").verdict == "WA"
