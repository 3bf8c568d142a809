"""Nothing outlives a run on the portable runner, however the judge ends."""

import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

pytestmark = pytest.mark.usefixtures("portable")

# The middle process ends at once, so the last has neither the program's group nor its parentage.
STARTS_A_DAEMON = """
    import os, subprocess, sys
    daemon = "import subprocess, sys; print(subprocess.Popen([sys.executable, '-c', \\
        'import time; time.sleep(300)'], stdout=subprocess.DEVNULL, start_new_session=True).pid)"
    pids = os.getpid(), int(subprocess.check_output([sys.executable, "-c", daemon]))
    with open({note!r}, "w") as note:
        print(list(pids), file=note)
    {then}
"""
# Windows sends Ctrl-C to a whole console, so the judge is made to send it to itself.
PRESSES_CTRL_C = """
import os, signal, sys, threading
from judge.cli.main import main
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=lambda: (os.read(0, 1), signal.raise_signal(signal.SIGINT))).start()
main()
"""


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("ending", ["accepted", "ctrl-c", "killed"])
def test_no_process_or_file_is_left(problem, write, tmp_path, ending):
    (temporary := tmp_path / "temporary").mkdir()
    note = tmp_path / "pids"
    then = "print(42)" if ending == "accepted" else "while True: pass"
    source = write("my.py", STARTS_A_DAEMON.format(note=str(note), then=then))
    folder = problem("limits: {time: 300}", tests=[("21", "42")])
    with subprocess.Popen(
        [sys.executable, "-P", "-c", PRESSES_CTRL_C, "submit", folder, source],
        env=os.environ | {"TMPDIR": str(temporary)},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as judge:
        wait_until(lambda: note.exists() and note.read_text().endswith("\n"))
        pids = json.loads(note.read_text())
        if ending != "accepted":
            assert not any(map(is_gone, pids)) and os.listdir(temporary)
        if ending == "ctrl-c":
            judge.stdin.close()
        if ending == "killed":
            judge.kill()
        status = judge.wait(60)
    killed = 1 if sys.platform == "win32" else -signal.SIGKILL
    assert status == {"accepted": 0, "ctrl-c": 130, "killed": killed}[ending]
    wait_until(lambda: all(map(is_gone, pids)) and not os.listdir(temporary))


@pytest.mark.parametrize(
    ("child", "verdict"),
    [("while True: pass", "TLE"), ("import time; x = b'1' * (300 << 20); time.sleep(60)", "MLE")],
)
def test_what_a_child_uses_counts(problem, submit, child, verdict):
    code = f"import subprocess, sys\nsubprocess.run([sys.executable, '-c', {child!r}])"
    report = submit(problem("limits: {time: 2, memory: 128}"), code)
    assert report.verdict == verdict and "idle" not in report.message


def test_the_judges_own_memory_is_not_charged(problem, submit):
    ballast = b"x" * (300 << 20)
    report = submit(problem("limits: {memory: 64}"), "print(42)")
    assert (report.verdict, len(ballast)) == ("AC", 300 << 20)


def test_a_checker_gets_three_large_streams_whole(problem, submit):
    text = b"1\n" * 300_000
    checker = """
        def check(test, output, answer):
            return output.integers(300_000) == answer.integers(300_000) == test.integers(300_000)
    """
    folder = problem(tests=[(text, text)], files={"checker.py": checker})
    assert submit(folder, "import sys\nsys.stdout.write(sys.stdin.read())").verdict == "AC"
