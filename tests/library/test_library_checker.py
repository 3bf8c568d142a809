"""A tiny problem in Library Checker's layout."""

import hashlib
import json

import pytest

pytestmark = [pytest.mark.needs("g++"), pytest.mark.confined]

INFO = """
    title = 'Twice'
    timelimit = 2.0
    [[tests]]
        name = "example.in"
        number = 1
    [[tests]]
        name = "steps.cpp"
        number = 2
    [[solutions]]
        name = "square.py"
        expect = "WA"
    [[solutions]]
        name = "function.cpp"
        function = true
    [params]
        X_MAX = 200_000
"""
TASK = """
    ## @{keyword.statement}
    @{lang.en}
    Print twice $X$.
    @{lang.ja}
    二倍
    @{lang.end}
    ## @{keyword.constraints}
    - $0 \\leq X \\leq @{param.X_MAX}$
    ## @{keyword.input}
    ~~~
    $X$
    ~~~
    ## @{keyword.sample}
    @{example.example_00}
"""
FILES = {
    "info.toml": INFO,
    "task.md": TASK,
    "gen/example_00.in": "617\n",
    "gen/steps.cpp": """
        #include "testlib.h"
        #include "../params.h"
        int main(int argc, char* argv[]) { printf("%lld\\n", X_MAX - atoi(argv[argc - 1])); }
    """,
    "verifier.cpp": """
        #include "testlib.h"
        #include "params.h"
        int main() { return number(stdin) > X_MAX; }
    """,
    "checker.cpp": """
        #include "testlib.h"
        int main(int, char** it) { return number(fopen(it[2], "r")) != number(fopen(it[3], "r")); }
    """,
    "sol/correct.cpp": '#include "testlib.h"\nint main() { printf("%d\\n", 2 * number(stdin)); }',
    "sol/square.py": "print(int(input()) ** 2)\n",
    "sol/function.cpp": """
        #include "solve.hpp"
        int solve(int concept) { return concept + concept; }  // C++17, as they build it
    """,
    "grader/solve.hpp": "int solve(int x);\n",
    "grader/grader.cpp": """
        #include "testlib.h"
        #include "solve.hpp"
        int main() { printf("%d\\n", solve(number(stdin))); }
    """,
}
COMMON = """
    #include <stdio.h>
    #include <stdlib.h>
    inline int number(FILE* file) { int x = -1; fscanf(file, "%d", &x); return x; }
"""


@pytest.fixture
def twice(write, monkeypatch):
    monkeypatch.setenv("JUDGE_PROBLEMS", str(write("clone/common/testlib.h", COMMON).parents[1]))
    hashes = {
        f"{name}.{kind}": hashlib.sha256(f"{value}\n".encode()).hexdigest()
        for name, x in [("example_00", 617), ("steps_00", 200_000), ("steps_01", 199_999)]
        for kind, value in [("in", x), ("out", 2 * x)]
    }
    for name, text in (FILES | {"hash.json": json.dumps(hashes)}).items():
        write(f"clone/sample/twice/{name}", text)
        write(f"clone/test/own_test/{name}", text)
    return lambda name, text: write(f"clone/sample/twice/{name}", text)


def test_reading(cli, twice, tmp_path):
    listed = cli("list", "--tag", "sample").stdout
    assert "Twice" in listed and "own_test" not in cli("list").stdout
    shown = cli("show", "twice").stdout
    assert "Print twice X." in shown and "10⁵" in shown and "1234" in shown
    assert "二倍" not in shown and "@{" not in shown and "$" not in shown
    twice("../../../set.yaml", "title: Set\nproblems: [twice]\n")
    assert cli("site", "set.yaml", "--out", "site").returncode == 0
    assert "1234" in (tmp_path / "site/problems/twice.html").read_text(encoding="utf-8")


def test_practising(cli, twice, write, tmp_path):
    assert cli("start", "twice").returncode == 0
    assert cli("test", "twice", "twice.py").returncode == 1
    right = write("a.py", "print(2 * int(input()))\n")
    assert cli("submit", "clone/sample/twice", right, "--json").json["score"] == 100
    assert cli("data", "twice", "--out", "data").returncode == 0
    assert (tmp_path / "data/steps_01.ans").read_text() == "399998\n"
    peeking = write("a.cpp", '#include "clone/sample/twice/sol/correct.cpp"\n')
    assert "belongs to a problem" in cli("test", "twice", peeking).stdout


def test_grading(cli, twice, write, tmp_path):
    write("class/ann/twice.py", "print(2 * int(input()))\n")
    write("set.yaml", "title: Set\nproblems: [twice]\n")
    assert cli("grade", "set.yaml", "class", "--out", "marks").returncode == 0
    assert "100" in (tmp_path / "marks/grades.csv").read_text(encoding="utf-8-sig").splitlines()[1]


def test_verifying(cli, twice):
    done = cli("verify", "twice")
    assert done.returncode == 0 and "All 6 inputs and answers match" in done.stdout
    twice("gen/example_00.in", "618\n")
    twice("sol/square.py", "print(2 * int(input()))\n")
    said = " ".join(cli("verify", "twice").stdout.split())
    assert "example_00.in, example_00.out" in said and "should get WA, but never does" in said


@pytest.mark.parametrize(
    "name, text, words",
    [
        ("info.toml", "title = ", "info.toml: cannot be read"),
        ("info.toml", INFO.replace("steps.cpp", "../../x.cpp"), "info.toml: cannot be read"),
        ("info.toml", INFO.replace("number = 1", "number = 2"), "example_01.in: is missing"),
        ("sol/correct.cpp", '#include "../../../test/own_test/checker.cpp"', "lies outside"),
    ],
)
def test_faults_are_named(cli, twice, write, name, text, words):
    twice(name, text)
    assert words in cli("submit", "twice", write("a.py", "print(1)")).stderr
