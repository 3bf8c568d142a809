"""A contest's problem with no folder of its own, laid out as oj downloads it."""

import itertools
import json
import random
import shutil
import sys
import time
from pathlib import Path

from cases import write
from contenders import wait_for_precompiled_header
from timing import BIN, Comparison, run

from judge.engine.parallel import core_count

STRESS_SECONDS = 5
OJ_CASES = 200
SOLUTION = """#include <bits/stdc++.h>
using namespace std;
int main() {
    int n;
    cin >> n;
    vector<long long> values(n), best;
    for (auto &value : values) cin >> value;
    for (auto value : values) best.push_back(value + (best.empty() ? 0 : max(0LL, best.back())));
    cout << *max_element(best.begin(), best.end()) << endl;
}
"""
BRUTE = """n = int(input())
values = list(map(int, input().split()))
print(max(sum(values[i:j]) for i in range(n) for j in range(i + 1, n + 1)))
"""
GENERATOR = """import random
n = random.randint(1, 20)
print(n)
print(*[random.randint(-100, 100) for _ in range(n)])
"""
COMPILE = "g++", "-std=gnu++20", "-O2", "a.cpp"


def _downloaded(folder: Path) -> Path:
    rng = random.Random(1)
    for number in 1, 2, 3:
        values = [rng.randint(0, 100) for _ in range(5)]
        write(folder / f"test/sample-{number}.in", f"5\n{' '.join(map(str, values))}\n")
        write(folder / f"test/sample-{number}.out", f"{sum(values)}\n")
    source = write(folder / "a.cpp", SOLUTION)
    run(BIN / "judge", "test", source)
    wait_for_precompiled_header()
    return source


def loose_samples(folder: Path) -> Comparison:
    source, edits = _downloaded(folder), itertools.count()

    def theirs() -> None:
        run(*COMPILE, cwd=folder)
        run(BIN / "oj", "test", cwd=folder)

    return Comparison(
        "`test a.cpp`, just edited, oj's 3 samples",
        {"judge": lambda: run(BIN / "judge", "test", "a.cpp", cwd=folder), "oj": theirs},
        target=3,
        before_each=lambda: source.write_text(f"{SOLUTION}int edit = {next(edits)};\n"),
    )


def plain_stress(folder: Path) -> Comparison:
    """Both tools find the solution compiled already, and use every core."""
    _downloaded(folder)
    write(folder / "slow.py", BRUTE)
    write(folder / "gen.py", GENERATOR)
    # oj goes on until a case fails, so its generator ends with one that overflows.
    write(
        folder / "counted.py",
        "import os\nfd = os.open('count', os.O_WRONLY | os.O_APPEND)\nos.write(fd, b'.')\n"
        f"if os.fstat(fd).st_size >= {OJ_CASES}:\n    exit(print(1, 10**30, sep='\\n'))\n{GENERATOR}",
    )
    run(*COMPILE, cwd=folder)

    def ours() -> float:
        options = "--brute", "slow.py", "--generator", "gen.py", "--seconds", STRESS_SECONDS
        started = time.perf_counter()
        report = json.loads(run(BIN / "judge", "stress", "a.cpp", *options, "--json", cwd=folder))
        return (time.perf_counter() - started) * 1000 / report["cases"]

    def theirs() -> float:
        count = write(folder / "count", "")
        shutil.rmtree(folder / "hacks", ignore_errors=True)
        options = "-j", core_count(), "-d", "hacks", "--hack-expected", f"{sys.executable} slow.py"
        hack = "--hack", "./a.out", f"{sys.executable} counted.py", 1
        started = time.perf_counter()
        run(BIN / "oj", "generate-input", *options, *hack, cwd=folder)
        return (time.perf_counter() - started) * 1000 / count.stat().st_size

    label = "`stress a.cpp`, Python generator and brute force, 1,000 cases"
    return Comparison(label, {"judge": ours, "oj": theirs}, target=8)
