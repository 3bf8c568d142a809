"""What goes wrong around a compiler is never the source's CE."""

import os
import shutil
import signal
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from processes import wait_until

from judge.errors import JudgeError
from judge.languages.choose import language_named
from judge.languages.host import Host
from judge.languages.start import compiler_fingerprint, tool_fingerprint

RIGHT_C = '#include <stdio.h>\nint main() { puts("42"); }'
RIGHT_GO = 'package main\nimport "fmt"\nfunc main() { fmt.Println(42) }'
SLOW_CPP = '#include <regex>\n#include <cstdio>\nint main() { std::regex r("a"); puts("42"); }'


@pytest.fixture
def wrap(write, monkeypatch):
    """Puts some shell before gcc, for my.c alone."""

    def wrap_gcc(shell, only="*my.c*"):
        script = f'#!/bin/sh\ncase "$*" in {only}) {shell};; esac\nexec {shutil.which("gcc")} "$@"'
        (wrapper := write("tools/bin/gcc", script)).chmod(0o755)
        monkeypatch.setenv("PATH", f"{wrapper.parent}:{os.environ['PATH']}")

    return wrap_gcc


def compilers_of(name, program):
    """The ids of the processes called `program` that are at work on the file `name`."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            words = (process / "cmdline").read_text(errors="replace").split("\0")
        except OSError:
            continue
        if words[0].endswith(program) and f"./{name}" in words:
            found.append(int(process.name))
    return found


@pytest.mark.confined
@pytest.mark.needs("g++")
@pytest.mark.parametrize("victim", ["/g++", "/cc1plus"])
def test_a_compiler_that_is_killed_once_is_run_again(problem, submit, victim):
    name = f"only_{os.urandom(8).hex()}.cpp"
    with ThreadPoolExecutor() as pool:
        report = pool.submit(submit, problem(), SLOW_CPP, name)
        wait_until(lambda: compilers_of(name, victim))
        os.kill(compilers_of(name, victim)[0], signal.SIGKILL)
    assert report.result().verdict == "AC", report.result().message


@pytest.mark.needs("gcc")
@pytest.mark.parametrize(
    "shell",
    [
        "kill -9 $$",
        "exit 143",
        "echo 'my.c:1:1: warning: x\ngcc: fatal error: Killed signal terminated program cc1' >&2; exit 1",
        "echo 'gcc: fatal error: cannot execute: vfork: Cannot allocate memory' >&2; exit 1",
    ],
)
def test_a_compiler_that_is_always_stopped_is_the_judges_error(problem, submit, wrap, shell):
    wrap(shell)
    with pytest.raises(JudgeError, match="no fault of the source"):
        submit(problem(), RIGHT_C, "my.c")


@pytest.mark.needs("gcc")
def test_a_source_that_talks_of_such_trouble_is_still_at_fault(problem, submit):
    code = "#error gcc: Killed signal terminated program cc1: No space left on device"
    assert submit(problem(), code, "my.c").verdict == "CE"


@pytest.mark.needs("gcc")
def test_a_toolchain_that_broke_since_it_was_tried_is_noticed(problem, submit, wrap, write):
    marker = write("tools/lib/assembler", "")
    wrap(f"[ -e {marker} ] || {{ echo 'gcc: cannot execute as' >&2; exit 1; }}", only="*")
    assert submit(problem(), RIGHT_C, "my.c").verdict == "AC"
    marker.unlink()
    with pytest.raises(JudgeError, match="cannot build even an empty program"):
        submit(problem(), RIGHT_C + "\n", "my.c")


@pytest.mark.needs("go")
def test_go_survives_the_loss_of_its_cache(problem, submit, home):
    folder = problem()
    assert submit(folder, RIGHT_GO, "my.go").verdict == "AC"
    with ThreadPoolExecutor() as pool:
        report = pool.submit(submit, folder, RIGHT_GO + "\n// changed", "my.go")
        while not report.done():
            shutil.rmtree(home / "cache/tools", ignore_errors=True)
            wait_until(lambda: report.done() or (home / "cache/tools").exists())
    assert report.result().verdict == "AC", report.result().message


def fingerprints(name):
    language, host = language_named(name), Host.detect()
    return tool_fingerprint(language, host), compiler_fingerprint(language, host)


@pytest.mark.parametrize("name", ["python", pytest.param("c", marks=pytest.mark.needs("gcc"))])
def test_flags_change_the_fingerprint(home, write, name):
    before, _ = fingerprints(name)
    write(home / "config.yaml", f"languages: {{{name}: {{flags: [-O]}}}}")
    assert fingerprints(name)[0] != before


@pytest.mark.parametrize("is_own", [True, False])
def test_numpys_version_changes_results_but_not_tests(home, write, tmp_path, monkeypatch, is_own):
    venv.create(tmp_path / "other", symlinks=True)
    packages = next(tmp_path.glob("other/lib/*/site-packages"))
    if is_own:
        monkeypatch.setattr("site.getsitepackages", lambda: [str(packages)])
    else:
        write(home / "config.yaml", f"languages: {{py: {{tool: {tmp_path}/other/bin/python}}}}")
    (numpy := packages / "numpy-1.26.4.dist-info").mkdir()
    of_results, of_tests = fingerprints("python")
    numpy.rename(packages / "numpy-2.1.0.dist-info")
    assert fingerprints("python")[0] != of_results
    assert fingerprints("python")[1] == of_tests
