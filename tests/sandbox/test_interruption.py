import os
import signal
import subprocess

import pytest
from processes import processes_under, wait_until

pytestmark = pytest.mark.confined  # for /proc

LOOP = "open('started', 'w')\nwhile True: pass"
SLOW_GENERATOR = """
    import os

    def number(rng):
        open("started", "w")
        while os.path.exists({hold!r}):
            pass
        return str(rng.randrange(10**9))
"""
GENERATED = """
    groups: [{name: g, tests: [{generator: number, count: 4}]}]
    solutions: [{file: reference.py}]
"""


@pytest.fixture
def interrupt(judge_command, tmp_path):
    def run(signal_number, marker, *arguments):
        (temporary := tmp_path / "tmp").mkdir()
        with subprocess.Popen(
            [*judge_command, "submit", *arguments],
            env=os.environ | {"TMPDIR": str(temporary)},
            stderr=subprocess.PIPE,
            process_group=0,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as judge:
            wait_until(lambda: list(temporary.rglob(marker)))
            assert processes_under(temporary)
            os.killpg(judge.pid, signal_number)
            stderr = judge.stderr.read()
        wait_until(lambda: not processes_under(temporary) and not os.listdir(temporary), 20)
        return judge.returncode, stderr.strip()

    return run


def test_ctrl_c_leaves_nothing(problem, write, interrupt):
    result = interrupt(
        signal.SIGINT, "started", problem("limits: {time: 600}"), write("a.py", LOOP)
    )
    assert result == (130, b"Interrupted.")


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM, signal.SIGHUP])
def test_killing_the_judge_leaves_nothing(problem, write, interrupt, number):
    result = interrupt(number, "started", problem("limits: {time: 600}"), write("a.py", LOOP))
    assert result == (-number, b"")


@pytest.mark.needs("g++")
def test_killing_the_judge_kills_its_compiler(problem, write, interrupt):
    source = write("a.cpp", '#include <bits/stdc++.h>\nint main() { std::regex r("a"); }')
    assert interrupt(signal.SIGKILL, ".tmp/cc*", problem(), source)[0] == -signal.SIGKILL


@pytest.mark.parametrize(
    ("number", "ending"),
    [(signal.SIGINT, (130, b"Interrupted.")), (signal.SIGKILL, (-signal.SIGKILL, b""))],
)
def test_a_run_after_interrupted_generation_is_right(
    problem, write, interrupt, cli, home, number, ending
):
    hold = write("hold", "")
    files = {
        "generators.py": SLOW_GENERATOR.format(hold=str(hold)),
        "solutions/reference.py": "print(2 * int(input()))",
    }
    folder, source = problem(GENERATED, [], files), write("a.py", "print(int(input()) * 2)")
    assert interrupt(number, "started", folder, source) == ending
    hold.unlink()
    report = cli("submit", folder, source, "--json").json
    assert (report["verdict"], len(report["tests"])) == ("AC", 4)
