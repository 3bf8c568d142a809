"""Each tool, set up for a case in its own way. None means that it cannot run that case."""

import contextlib
import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cases import CHECKERS, INTERACTORS, Case, write, write_problem, write_tests
from timing import BIN, Action, run, seconds_of

from judge.engine.parallel import core_count
from judge.languages import precompiled
from judge.languages.host import Host
from judge.languages.table import CPP
from judge.languages.toolchain import Toolchain

SECONDS = 10
# Both ICPC tools would use PyPy, which starts more slowly and has no numpy.
SAME_PYTHON = f"""python3:
  name: Python 3
  priority: 850
  files: '*.py'
  compile: '{sys.executable} -m py_compile {{files}}'
  run: '{sys.executable} "{{mainfile}}"'
"""
PISEK = """[task]
version=v3
[tests]
in_gen=
out_check=tokens
tokens_ignore_newlines=1
{tolerance}
[test00]
in_globs=01_0000.in
[test01]
points=1
in_globs=*.in
checks.different_outputs=off
[solution_solution]
primary=yes
tests={expected}
[run]
time_limit=10
process_limit=0
[limits]
input_max_size=500
output_max_size=500
"""
# pisek would replay the verdicts that it has stored. It keeps all else: builds and checked inputs.
PISEK_FORGET = """
from pisek.jobs.cache import Cache
cache = Cache.load()
cache.cache = {name: it for name, it in cache.cache.items() if "solution" not in name or "Build" in name}
cache.export()
"""


def submit(problem: object, source: Path, status: int = 0) -> None:
    report = json.loads(run(BIN / "judge", "submit", problem, source, "--json", status=status))
    if not report["confined"]:
        sys.exit("This system offers no confinement, so the figures would not be comparable.")


def judge(case: Case, folder: Path, source: Path) -> Action:
    settings = f"limits: {{time: {SECONDS}, output: 256}}\n"
    settings += f"checker: {{tolerance: {case.tolerance}}}" if case.tolerance else ""
    write_problem(folder, case.tests, settings)
    if case.has_checker:
        write(folder / "checker.py", CHECKERS[0])
    if case.is_interactive:
        write(folder / "interactor.py", INTERACTORS[0])
    if "bits/stdc++.h" in case.code:
        submit(folder, source)
        wait_for_precompiled_header()
    return lambda: submit(folder, source, status=not case.is_right)


def oj(case: Case, folder: Path, source: Path) -> Action | None:
    if case.is_interactive:
        return None
    write_tests(folder, case.tests, ".out")
    options = ["-e", case.tolerance] if case.tolerance else []
    if case.has_checker:
        options += (
            "--judge-command",
            f"{sys.executable} {write(folder.parent / 'check.py', CHECKERS[2])}",
        )
    command = _Plain(case, source, folder)
    return lambda: oj_test(folder, " ".join(command.words()), *options, status=not case.is_right)


def oj_test(tests: Path, command: object, *options: str, status: int = 0) -> None:
    run(BIN / "oj", "test", "-j", core_count(), "-d", tests, "-c", command, *options, status=status)


def bapctools(case: Case, folder: Path, source: Path) -> Action:
    package = folder / "benchmark"
    limits = f"limits: {{time_limit: {SECONDS}, output: 256}}"
    kind = "interactive" if case.is_interactive else "pass-fail"
    uuid = "uuid: 00000000-0000-4000-8000-000000000000"
    write(
        package / "problem.yaml",
        f"problem_format_version: 2025-09\nname: B\ntype: {kind}\n{uuid}\n{limits}",
    )
    write(package / "statement/problem.en.tex", "\\problemname{}\n")
    if case.tolerance:
        flags = f"output_validator_args: [float_tolerance, '{case.tolerance}']"
        write(package / "data/secret/test_group.yaml", flags)
    solution = _fill_package(case, package, "output_validator", source)
    command = BIN / "bt", "run", "-j", core_count(), "-G", "-S", "-B"
    return lambda: run(*command, _refreshed(solution, source), cwd=package)


def problemtools(case: Case, folder: Path, source: Path) -> Action:
    """It compiles on every run, and checks only the one submission."""
    package = folder / "benchmark"
    kind = "custom" + " interactive" * case.is_interactive
    settings = [
        "name: B\nlimits: {output: 256}",
        f"validation: {kind}" * (case.has_checker or case.is_interactive),
        f"validator_flags: float_tolerance {case.tolerance}" * bool(case.tolerance),
    ]
    write(package / "problem.yaml", "\n".join(settings))
    write(package / "problem_statement/problem.en.tex", "\\problemname{B}\n")
    solution = _fill_package(case, package, "output_validators", source)
    write(package / f"submissions/accepted/unused{source.suffix}", "")
    command = BIN / "verifyproblem", package, "-j", core_count(), "-t", SECONDS, "-p", "submissions"
    return lambda: run(*command, "-s", _refreshed(solution, source).name)


def pisek(case: Case, folder: Path, source: Path) -> Action | None:
    """Its main solution must be right, and its checkers and interactors follow other rules."""
    if case.has_checker or case.is_interactive or not case.is_right:
        return None
    write_tests(folder, case.tests, ".out", prefix="01_")
    errors = (f"tokens_float_{kind}_error={case.tolerance}" for kind in ("rel", "abs"))
    write(
        folder / "config",
        PISEK.format(tolerance="\n".join(errors) * bool(case.tolerance), expected="@auto"),
    )
    solution = folder / f"solution{source.suffix}"

    def timed() -> float:
        _refreshed(solution, source)
        run(sys.executable, "-c", PISEK_FORGET, cwd=folder)
        command = BIN / "pisek", "--plain", "test", "-j", core_count(), "solutions", "solution"
        return seconds_of(lambda: run(*command, cwd=folder))

    return timed


def floor(case: Case, folder: Path, source: Path) -> Action | None:
    """A bare parallel loop. It starts no tool, confines nothing and checks nothing."""
    if case.is_interactive:
        return None
    write_tests(folder, case.tests)
    command = _Plain(case, source, folder)

    def run_one(words: list[str], test: Path) -> None:
        with open(test) as stdin, open(test.with_suffix(".got"), "w") as stdout:
            subprocess.run(words, stdin=stdin, stdout=stdout, check=True)

    def run_all() -> None:
        words, tests = command.words(), sorted(folder.glob("*.in"))
        with ThreadPoolExecutor(core_count()) as pool:
            list(pool.map(run_one, [words] * len(tests), tests))

    return run_all


class _Plain:
    """How one would run the source by hand."""

    def __init__(self, case: Case, source: Path, folder: Path) -> None:
        self._case, self._source, self._binary = case, source, folder / "program"

    def words(self) -> list[str]:
        if self._source.suffix == ".py":
            return [sys.executable, str(self._source)]
        if self._case.is_edited or not self._binary.exists():
            run("g++", "-std=gnu++20", "-O2", self._source, "-o", self._binary)
        return [str(self._binary)]


def _fill_package(case: Case, package: Path, validators: str, source: Path) -> Path:
    write_tests(package / "data/secret", case.tests)
    if case.has_checker or case.is_interactive:
        write(
            package / validators / "judge.py", (INTERACTORS if case.is_interactive else CHECKERS)[1]
        )
    return package / "submissions" / ("accepted" if case.is_right else "wrong_answer") / source.name


def _refreshed(copy: Path, source: Path) -> Path:
    with contextlib.suppress(FileNotFoundError):
        if copy.read_text() == source.read_text():
            return copy
    return write(copy, source.read_text())


def wait_for_precompiled_header() -> None:
    toolchain = Toolchain(CPP, Host.detect())
    for _ in range(600):
        if precompiled.find(toolchain):
            return
        time.sleep(0.1)
    sys.exit("The precompiled header was never built.")
