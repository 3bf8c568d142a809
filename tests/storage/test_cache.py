import os
import shutil
import subprocess

import pytest
from processes import wait_until

from judge import engine
from judge.languages import precompiled
from judge.languages.host import Host
from judge.languages.table import CPP
from judge.languages.toolchain import Toolchain
from judge.storage.cache import Cache

GENERATED = """
    groups:
      - {name: g, tests: [{generator: number, count: 3}, {generator: other}]}
    solutions: [{file: reference.py}]
"""
FILES = {
    "generators.py": """
        from bounds import LARGEST

        def draw(rng):
            return rng.randint(1, LARGEST)

        def number(rng):
            return f"{draw(rng)}"

        def other(rng):
            return "7"
    """,
    "bounds.py": "LARGEST = 10**9",
    "solutions/reference.py": "from factor import FACTOR\nprint(FACTOR * int(input()))",
    "solutions/factor.py": "FACTOR = 2",
}
DOUBLE = "print(2 * int(input()))"


@pytest.fixture
def folder(problem, home):
    return problem(GENERATED, [], FILES)


@pytest.fixture
def generated(folder, write):
    """Submits, and returns the verdict and how many tests had to be made."""

    def run(code=DOUBLE):
        events = []
        report = engine.submit(folder, write("my.py", code), on_progress=events.append)
        totals = [event.total for event in events if event.stage is engine.Stage.GENERATING]
        return report.verdict, max(totals, default=0)

    return run


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_tests_are_made_once_and_outside_the_problem(folder, generated):
    before = sorted(folder.rglob("*"))
    assert [generated(), generated()] == [("AC", 4), ("AC", 0)]
    assert sorted(folder.rglob("*")) == before


@pytest.mark.parametrize(
    ("file", "old", "new", "verdict", "remade"),
    [
        ("solutions/reference.py", "FACTOR *", "1 + FACTOR *", "WA", 4),
        ("solutions/factor.py", "2", "3", "WA", 4),
        ("bounds.py", "10**9", "10**8", "AC", 4),
        ("generators.py", "randint(1,", "randint(2,", "AC", 3),
        ("generators.py", '"7"', '"8"', "AC", 1),
        ("problem.yaml", "count: 3", "count: 5", "AC", 2),
        ("problem.yaml", "Double it", "Twice", "AC", 0),
    ],
)
def test_an_edit_remakes_just_what_it_touches(folder, generated, file, old, new, verdict, remade):
    generated()
    edit(folder / file, old, new)
    assert generated() == (verdict, remade)


def test_a_changed_checker_is_used_at_once(folder, generated):
    generated()
    for decision, verdict in ("False", "WA"), ("bool(output.word())", "AC"):
        (folder / "checker.py").write_text(f"def check(test, output, answer): return {decision}")
        assert generated() == (verdict, 0)


def test_adding_a_test_leaves_the_others_alone(folder, cli, tmp_path):
    def inputs(out):
        cli("data", folder, "--out", out)
        return {path.read_text() for path in (tmp_path / out).glob("*.in")}

    before = inputs("before")
    edit(folder / "problem.yaml", "tests: [", "tests: [{input: 5}, {generator: number}, ")
    after = inputs("after")
    assert before < after and len(after) == 6


@pytest.mark.parametrize("damage", [b"", b"12\n"])
def test_damaged_entries_are_made_again(generated, home, damage):
    generated()
    for file in home.glob("cache/entries/*/*"):
        file.write_bytes(damage)
    assert generated()[0] == "AC"
    assert generated("print(12)")[0] == "WA"


def test_judges_can_share_an_empty_cache(folder, write, judge_command):
    command = [*judge_command, "submit", folder, write("my.py", DOUBLE)]
    judges = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(5)]
    assert [judge.wait() for judge in judges] == [0] * 5


def test_the_least_recently_used_entries_go_first(tmp_path):
    cache = Cache(tmp_path, limit_bytes=1 << 20)
    for number in range(60):
        cache.store(f"key{number}", [bytes(50_000)])
        os.utime(tmp_path / f"entries/key{number}", (number, number))
        assert cache.read("key0") == bytes(50_000)
        assert cache.size_bytes() <= 1 << 20
    assert cache.find("key59") and not cache.find("key1")


def test_a_problem_larger_than_the_cache_is_still_judged(problem, submit, home, monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE_MIB", "1")
    generators = "def number(rng): return f'{rng.random()}' + ' ' * 2**21\nother = number"
    files = {"generators.py": generators, "solutions/reference.py": "print(input().strip())"}
    assert submit(problem(GENERATED, [], files), "print(float(input()))").verdict == "AC"
    assert Cache.default().size_bytes() <= 1 << 20


def test_an_unusable_home_gets_a_clear_message(problem, write, cli):
    arguments = "submit", problem(GENERATED, [], FILES), write("my.py", DOUBLE)
    done = cli(*arguments, env={"JUDGE_HOME": str(write("file", ""))})
    assert done.returncode == 3 and "set JUDGE_HOME" in done.stderr


@pytest.mark.needs("g++")
def test_a_binary_is_reused_until_the_source_or_compiler_changes(problem, write, home, monkeypatch):
    def install_compiler(value):
        wrapper = write("tools/bin/g++", f'#!/bin/sh\nexec {real} -DVALUE={value} "$@"\n')
        wrapper.chmod(0o755)
        return wrapper

    def printed():
        report = engine.submit(folder, source)
        return report.tests[0].failure.output.lines[0]

    real, folder = shutil.which("g++"), problem()
    monkeypatch.setenv("PATH", f"{install_compiler(1).parent}:{os.environ['PATH']}")
    code = '#include <cstdio>\nint main() { printf("%d %s", VALUE, __TIME__); }'
    source = write("my.cpp", code)
    first = printed()
    entries = set(home.glob("cache/entries/*"))
    assert printed() == first and set(home.glob("cache/entries/*")) == entries
    install_compiler(2)
    assert (first[0], printed()[0]) == ("1", "2")
    write("my.cpp", code.replace("VALUE", "VALUE + 1"))
    assert printed()[0] == "3"


@pytest.mark.needs("g++")
@pytest.mark.confined
def test_the_header_is_precompiled_after_the_first_use(problem, submit, home, monkeypatch):
    monkeypatch.delenv("JUDGE_CACHE_MIB")
    toolchain, folder = Toolchain(CPP, Host.detect()), problem()
    code = "#include <bits/stdc++.h>\nint main() { std::cout << %s; }"
    assert submit(folder, code % "42", "my.cpp").verdict == "AC"
    assert not precompiled.find(toolchain)
    header = wait_until(lambda: precompiled.find(toolchain), seconds=600)

    assert submit(folder, code % "41", "my.cpp").verdict == "WA"
    assert "'x' was not declared" in submit(folder, code % "x", "my.cpp").message.translate(
        str.maketrans("\u2018\u2019", "''")
    )
    debugging = "#define _GLIBCXX_DEBUG\n" + code % "std::vector<int>(1)[5]"
    assert submit(folder, debugging, "my.cpp").verdict == "RE"

    # Only a compiler that reads the header could notice this.
    os.truncate(header, os.path.getsize(header) // 2)
    monkeypatch.setenv("JUDGE_CACHE_MIB", "500")
    assert submit(folder, code % "40 + 2", "my.cpp").verdict == "AC"
    assert not precompiled.find(toolchain)
