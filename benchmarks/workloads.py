"""The same tests and programs, for the judge and for a peer."""

import itertools
import json
import random
import sys
import time
from pathlib import Path

from timing import BIN, Comparison, run

from judge.languages import precompiled
from judge.languages.host import Host
from judge.languages.table import CPP
from judge.languages.toolchain import Toolchain
from judge.parallel import core_count

SUM_PYTHON = "a, b = map(int, input().split())\nprint(a + b)\n"
SUM_NUMPY = "import numpy as np\nprint(np.array(input().split(), dtype=np.int64).sum())\n"
SUM_CPP = """#include <bits/stdc++.h>
using namespace std;
int main() {
    vector<long long> v(2);
    cin >> v[0] >> v[1];
    cout << accumulate(v.begin(), v.end(), 0LL) << endl;
}
"""
ECHO_CPP = """#include <cstdio>
char buffer[1 << 16];
int main() {
    while (size_t n = fread(buffer, 1, sizeof buffer, stdin)) fwrite(buffer, 1, n, stdout);
}
"""


def write_problem(folder: Path, tests: list[tuple[str, str]], settings: str = "") -> Path:
    (folder / "tests").mkdir(parents=True)
    (folder / "problem.yaml").write_text(f"title: Benchmark\nstatement: None.\n{settings}\n")
    for number, (test_input, answer) in enumerate(tests):
        (folder / f"tests/{number}.in").write_text(test_input)
        (folder / f"tests/{number}.ans").write_text(answer)
    return folder


def sums(count: int) -> list[tuple[str, str]]:
    rng = random.Random(count)
    pairs = [(rng.randrange(10**9), rng.randrange(10**9)) for _ in range(count)]
    return [(f"{a} {b}\n", f"{a + b}\n") for a, b in pairs]


def respelt_reals(count: int, per_line: int = 1000) -> tuple[str, str]:
    """An input to echo, and an answer that spells each of its numbers differently."""
    rng = random.Random(count)
    rows = [[rng.uniform(-1000, 1000) for _ in range(per_line)] for _ in range(count // per_line)]
    seven, nine = (
        "".join(" ".join(f"{x:.{digits}f}" for x in row) + "\n" for row in rows)
        for digits in (7, 9)
    )
    return seven, nine


def write_source(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def submit(problem: object, source: Path) -> None:
    report = json.loads(run(BIN / "judge", "submit", problem, source, "--json"))
    if not report["confined"]:
        sys.exit("This system offers no confinement, so the figures would not be comparable.")


def oj_test(problem: Path, command: object, *options: str) -> None:
    """oj names answers .out, so it gets links to the same files."""
    if not (folder := problem / "oj").exists():
        folder.mkdir()
        for file in (problem / "tests").iterdir():
            (folder / file.name.replace(".ans", ".out")).hardlink_to(file)
    run(BIN / "oj", "test", "-j", core_count(), "-d", folder, "-c", command, *options)


def compile_plainly(source: Path) -> Path:
    run("g++", "-std=gnu++20", "-O2", source, "-o", source.with_suffix(""))
    return source.with_suffix("")


def python_tests(folder: Path, code: str, count: int, target: float) -> Comparison:
    problem, source = write_problem(folder / "p", sums(count)), write_source(folder / "a.py", code)
    command = f"{sys.executable} {source}"
    return Comparison(lambda: submit(problem, source), lambda: oj_test(problem, command), target)


def python_tiny(folder: Path) -> Comparison:
    """Python, 100 tiny tests"""
    return python_tests(folder, SUM_PYTHON, 100, target=4)


def numpy_tiny(folder: Path) -> Comparison:
    """Python with numpy, 30 tiny tests"""
    return python_tests(folder, SUM_NUMPY, 30, target=8)


def cpp_compiled(folder: Path) -> Comparison:
    """C++, compiled already, 100 tiny tests"""
    problem, source = (
        write_problem(folder / "p", sums(100)),
        write_source(folder / "a.cpp", SUM_CPP),
    )
    binary = compile_plainly(source)
    submit(problem, source)
    wait_for_precompiled_header()
    return Comparison(lambda: submit(problem, source), lambda: oj_test(problem, binary), target=3)


def cpp_edited(folder: Path) -> Comparison:
    """C++ with `<bits/stdc++.h>`, just edited, 100 tiny tests"""
    problem, source = (
        write_problem(folder / "p", sums(100)),
        write_source(folder / "a.cpp", SUM_CPP),
    )
    submit(problem, source)
    wait_for_precompiled_header()
    edits = itertools.count()
    return Comparison(
        lambda: submit(problem, source),
        lambda: oj_test(problem, compile_plainly(source)),
        target=3,
        before_each=lambda: source.write_text(f"{SUM_CPP}int edit = {next(edits)};\n"),
    )


def million_reals(folder: Path, per_line: int = 1) -> Comparison:
    """10^6 reals, all spelt differently from the answer, one to a line"""
    test = respelt_reals(10**6, per_line)
    problem = write_problem(folder / "p", [test], "checker: {tolerance: 1e-6}")
    source = write_source(folder / "a.cpp", ECHO_CPP)
    binary = compile_plainly(source)
    return Comparison(
        lambda: submit(problem, source), lambda: oj_test(problem, binary, "-e", "1e-6"), target=4
    )


def million_reals_in_rows(folder: Path) -> Comparison:
    """The same, 1,000 to a line"""
    return million_reals(folder, per_line=1000)


def wait_for_precompiled_header() -> None:
    toolchain = Toolchain(CPP, Host.detect())
    for _ in range(600):
        if precompiled.find(toolchain):
            return
        time.sleep(0.1)
    sys.exit("The precompiled header was never built.")
