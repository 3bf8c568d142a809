import json
import os
import shutil
import subprocess
import sys
import textwrap

import pytest

from judge import engine
from judge.languages.host import Host

JUDGE = [sys.executable, "-P", "-m", "judge"]


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run the endurance tests at full length")


@pytest.fixture
def is_long(request):
    return request.config.getoption("--long")


def fail_instead_of_skipping(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"No test may skip in CI: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_instead_of_skipping((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_instead_of_skipping((yield))


def pytest_runtest_setup(item):
    for marker in item.iter_markers("needs"):
        for tool in marker.args:
            if not shutil.which(tool):
                pytest.skip(f"{tool} is not installed")
    if item.get_closest_marker("confined") and (why := Host.detect().confinement.why_absent):
        pytest.skip(why)


@pytest.fixture(scope="session", autouse=True)
def shared_home(tmp_path_factory):
    """No test touches the user's own cache. A small one is never given a precompiled header."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUDGE_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("JUDGE_CACHE_MIB", "500")
        patch.setenv("COLUMNS", "80")
        patch.delenv("JUDGE_PROBLEMS", raising=False)
        yield


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty JUDGE_HOME for this test alone."""
    monkeypatch.setenv("JUDGE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).lstrip("\n").encode()
        path.write_bytes(content)
        return path

    return write_file


@pytest.fixture
def problem(write):
    """Writes ./problems/p from extra YAML, (input, answer) pairs and other files."""

    def write_problem(settings="", tests=(("21\n", "42\n"),), files=None, name="p"):
        text = "title: Double it\nstatement: Print $2x$.\n" + textwrap.dedent(settings).lstrip("\n")
        folder = write(f"problems/{name}/problem.yaml", text).parent
        for number, (test_input, answer) in enumerate(tests, 1):
            write(folder / f"tests/{number}.in", test_input)
            write(folder / f"tests/{number}.ans", answer)
        for file, content in (files or {}).items():
            write(folder / file, content)
        return folder

    return write_problem


@pytest.fixture
def submit(write):
    """Judges source text through the Python API."""

    def submit_code(folder, code, name="my.py", **options):
        return engine.submit(folder, write(name, code), engine.Options(**options))

    return submit_code


@pytest.fixture
def judge_command():
    return JUDGE


@pytest.fixture
def cli(tmp_path):
    """Runs the real command in the test's folder. It must never show a traceback of its own."""

    def run(*arguments, env=None, **options):
        done = subprocess.run(
            [*JUDGE, *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | (env or {}),
            capture_output=True,
            text=True,
            timeout=1200,  # under Wine, `verify` takes minutes
            **options,
        )
        assert "the judge itself broke" not in done.stderr, done.stderr
        assert "Warning" not in done.stderr, done.stderr
        done.json = json.loads(done.stdout) if "--json" in arguments and done.stdout else None
        return done

    return run
