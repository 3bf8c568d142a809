"""A Python program's own modules, through the real command."""

import subprocess
import sys

import pytest

MAIN = '''
    """Doubles."""
    from __future__ import annotations
    import random
    import first, kit.deep.second
    from kit import twice
    try:
        import absent
    except ImportError:
        pass
    assert random.random and (first.NAME, kit.deep.second.NAME) == ("\'\'\'\\\\n'", "é")
    print(twice(int(input())))
'''


@pytest.fixture
def program(write):
    write("my/first.py", "NAME = \"'''\\\\n'\"\nif __name__ == '__main__':\n    print(0)  # '")
    write("my/kit/__init__.py", "from .sums import twice\n")
    write("my/kit/sums.py", "import kit\ndef twice(x):\n    return 2 * x\n")
    write("my/kit/deep/second.py", "# coding: cp1252\r\nNAME = 'é'\r\n".encode("cp1252"))
    write("my/random.py", "raise SystemExit('not the standard one')\n")
    write("my/unused.py", "private = 1\n")
    return write("my/a.py", MAIN)


@pytest.mark.parametrize("options", [(), ("--fresh",)])
def test_modules_and_packages_are_followed(cli, problem, program, home, options):
    assert cli("submit", problem(), program, *options).returncode == 0
    kept = cli("history", "--show", 1).stdout
    assert "return 2 * x" in kept and "private" not in kept and "standard one" not in kept


def test_an_error_names_the_module(cli, problem, program, write):
    write("my/kit/sums.py", "def twice(x):\n    return x // 0\n")
    assert 'File "kit/sums.py", line 2' in cli("test", problem(), program).stdout


def test_pythonpath_is_searched(cli, problem, write):
    folder = write("far/doubling.py", "twice = lambda x: 2 * x\n").parent
    write("a.py", "from doubling import twice\nprint(twice(int(input())))\n")
    assert cli("test", problem(), "a.py", env={"PYTHONPATH": str(folder)}).returncode == 0


def test_a_problem_s_solution_cannot_be_imported(cli, problem, write):
    problem(files={"solutions/right.py": "print(2 * int(input()))\n"})
    write("a.py", "import problems.p.solutions.right\n")
    assert "ModuleNotFoundError" in cli("test", "p", "a.py").stdout
    assert "input()" not in cli("bundle", "a.py").stdout


def test_a_bundle_runs_alone(cli, problem, program, write):
    alone = write("alone/b.py", cli("bundle", program).stdout.encode())
    assert subprocess.check_output([sys.executable, "-I", alone], input=b"4").split() == [b"8"]
    assert cli("submit", problem(), alone).returncode == 0


def test_a_lone_file_is_its_own_bundle(cli, write):
    assert (
        cli("bundle", write("a.py", "import sys\n\tprint(1)\n")).stdout
        == "import sys\n\tprint(1)\n"
    )
