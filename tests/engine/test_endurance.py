"""Many submissions, kills at random moments, and disks that fail. `--long` runs more of each."""

import os
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
import time

import pytest
from processes import processes_under, wait_until

from judge import engine

pytestmark = [pytest.mark.confined, pytest.mark.needs("gcc")]

C_MAIN = '#include <stdio.h>\n#include <stdlib.h>\nint main() { int x; scanf("%%d", &x); %s }'
# The verdict, how often it is drawn, and the program.
KINDS = (
    ("AC", 30, "a.py", "print(2 * int(input()))"),
    ("AC", 10, "a.c", C_MAIN % 'printf("%d", 2 * x);'),
    (
        "AC",
        3,
        "a.py",
        "import time\nwhile time.process_time() < 0.06: pass\nprint(2 * int(input()))",
    ),
    ("AC", 3, "a.py", "open('kept', 'x').write('x')\nprint(2 * int(input()))"),
    ("WA", 20, "a.py", "print(3 * int(input()) - 1)"),
    ("WA", 5, "a.c", C_MAIN % ""),
    ("TLE", 3, "a.py", "while True: pass"),
    ("TLE", 3, "a.c", C_MAIN % "for (volatile int i = 0;; i = 1);"),
    ("TLE", 0.1, "a.py", "import time\ntime.sleep(99)"),
    ("MLE", 3, "a.py", "held = [b'x' * 2**20 * (1 + it % 2) for it in range(10**6)]"),
    ("MLE", 3, "a.c", C_MAIN % "for (;;) *(volatile char *) malloc(4000) = 1;"),
    ("OLE", 2, "a.py", "while True: print('x' * 9999)"),
    ("RE", 7, "a.py", "1 / 0"),
    ("RE", 2, "a.py", "import os\nos.fork()"),
    ("RE", 5, "a.c", C_MAIN % "*(volatile int *) 0 = x;"),
    ("CE", 2, "a.py", "print("),
)
GENERATED = """
    groups: [{name: g, tests: [{generator: number, count: 6}]}]
    stress: {generator: number}
    solutions: [{file: reference.c}]
"""
FILES = {
    "generators.py": "def number(rng):\n    return f'{rng.randint(1, 10**6)}' + ' ' * 50_000",
    "solutions/reference.c": C_MAIN % 'printf("%d", 2 * x);',
}


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    (folder := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", None)
    return folder


def test_mixed_submissions_beside_a_busy_core(problem, write, temporary, is_long):
    rng, tests = random.Random(8), [(f"{x}\n", f"{2 * x}\n") for x in (1, 2, 3)]
    folder = problem("limits: {time: 0.2, memory: 32, output: 1}", tests)
    files = [write(f"{place}/{name}", code) for place, (_, _, name, code) in enumerate(KINDS)]
    drawn = rng.choices(range(len(KINDS)), [it[1] for it in KINDS], k=10_000 if is_long else 40)
    wrong = []
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
        try:
            before = os.listdir("/proc/self/fd"), threading.active_count()
            for place in *range(len(KINDS)), *drawn:
                if (report := engine.submit(folder, files[place])).verdict != KINDS[place][0]:
                    wrong.append((KINDS[place], report.verdict, report.message))
            after = os.listdir("/proc/self/fd"), threading.active_count()
        finally:
            busy.kill()
    assert wrong == []
    assert len(after[0]) <= len(before[0]) and after[1] <= before[1]
    assert processes_under(temporary) == [] and os.listdir(temporary) == []


def test_kills_at_random_moments(problem, write, cli, judge_command, home, temporary, is_long):
    rng, folder = random.Random(9), problem(GENERATED, [], FILES)
    right, wrong = (write(f"{it}.c", C_MAIN % f'printf("%d", {it} * x);') for it in (2, 3))
    started = time.monotonic()
    assert cli("submit", folder, right).returncode == 0
    whole_run, recorded, kills = time.monotonic() - started, 1, 0
    while kills < (200 if is_long else 6):
        shutil.rmtree(home / "cache")
        with subprocess.Popen(
            [*judge_command, "submit", folder, right], stdout=subprocess.DEVNULL
        ) as judge:
            time.sleep(rng.uniform(0.1, 1) * whole_run)
            judge.kill()
        kills += judge.returncode < 0
        whole_run *= 1.02 if judge.returncode else 0.9  # so that kills go on reaching its very end
        wait_until(lambda: not processes_under(temporary), 20)
        assert not [path for path in temporary.rglob("*") if path.is_file()]
        done = cli("submit", folder, right, "--json")
        assert (done.json["verdict"], len(done.json["tests"]), done.stderr) == ("AC", 6, "")
        assert engine.submit(folder, wrong).verdict == "WA"
        recorded += 1
    assert cli("history", "--limit", 10**6).stdout.count(" AC ") >= recorded


def test_any_damaged_cache_file_is_made_again(problem, write, home, is_long):
    rng, folder = random.Random(10), problem(GENERATED, [], FILES)
    right, wrong = (write(f"{it}.c", C_MAIN % f'printf("%d", {it} * x);') for it in (2, 3))
    for _ in range(60 if is_long else 5):
        verdicts = [engine.submit(folder, source).verdict for source in (right, wrong)]
        assert verdicts == ["AC", "WA"]
        for path in rng.sample([it for it in home.rglob("*") if it.is_file()], 8):
            content = bytearray(path.read_bytes() or b"0")
            content[rng.randrange(len(content))] ^= 1
            path.write_bytes(content[: rng.choice([0, len(content) // 2, len(content)])])
            if rng.random() < 0.2:
                path.unlink()


@pytest.fixture
def on_small_disk(judge_command, tmp_path):
    """Runs the judge with a disk of its own under one variable, which nobody else sees."""
    if subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode:
        pytest.skip("this system does not let users mount a private disk")

    def run(variable, options, *arguments):
        (tmp_path / "disk").mkdir(exist_ok=True)
        judge = shlex.join(map(str, [*judge_command, *arguments]))
        script = f'mount -t tmpfs -o {options} none disk && {variable}="$PWD/disk" {judge}'
        command = ["unshare", "-rm", "sh", "-c", script]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)

    return run


@pytest.mark.needs("unshare", "mount")
@pytest.mark.parametrize("variable", ["JUDGE_HOME", "TMPDIR"])
def test_a_full_or_read_only_disk(problem, write, on_small_disk, home, variable, is_long):
    folder, statuses = problem(GENERATED, [], FILES), set()
    notes = "open('notes', 'w').write('x' * 300_000)\nprint(2 * int(input()))"
    sources = write("a.py", notes), write("a.c", FILES["solutions/reference.c"] + "\n")
    sizes = range(4, 4000, 132) if is_long else (4, 40, 900, 1900)
    options = ["ro", "size=20m", *(f"size={it}k" for it in sizes), "nr_inodes=3", "nr_inodes=9"]
    for option in options:
        for source in sources:
            shutil.rmtree(home, ignore_errors=True)
            done = on_small_disk(variable, option, "submit", folder, source)
            said = " ".join((done.stdout + done.stderr).split())
            assert "Traceback" not in said, (option, said)
            is_explained = any(words in said for words in ("Free some space", "Check free space"))
            assert done.returncode == 0 or (done.returncode == 3 and is_explained), (option, said)
            statuses.add(done.returncode)
    assert statuses == {0, 3}
