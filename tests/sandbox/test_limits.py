import os
import resource
import subprocess
import sys

import pytest

cpp = pytest.mark.needs("g++")


@pytest.mark.parametrize(
    ("name", "code"),
    [
        pytest.param("nested.py", "(" * 100_000, id="nested"),
        pytest.param("latin.cpp", b"#error caf\xe9\nint main() {", id="latin", marks=cpp),
    ],
)
def test_a_source_that_upsets_its_compiler_is_a_compile_error(problem, submit, name, code):
    assert submit(problem(), code, name).verdict == "CE"


def test_large_streams_are_judged_normally(problem, submit):
    text = b"123456789\n" * 10**6
    folder = problem(tests=[(text, text)])
    code = "import sys\nsys.stderr.write('e' * 2**20)\nsys.stdout.write(sys.stdin.read())"
    assert submit(folder, code).verdict == "AC"
    assert submit(problem(tests=[(text, "42")]), "print(42)").verdict == "AC"


def test_the_judges_own_memory_is_not_charged(problem, submit):
    ballast = b"x" * (300 << 20)
    report = submit(problem("limits: {memory: 64}"), "print(42)")
    assert (report.verdict, len(ballast)) == ("AC", 300 << 20)
    assert 1 < report.tests[0].memory_mib < 32


@pytest.mark.parametrize("fresh", [False, True])
def test_numpy_has_one_thread(problem, submit, fresh):
    code = """
        import numpy, time
        a = numpy.ones((500, 500))
        a @ a
        print(42 if time.process_time() - time.thread_time() < 0.002 else "other threads ran")
    """
    assert submit(problem(), code, fresh=fresh).verdict == "AC"


def test_a_traceback_shows_only_the_learners_file(problem, submit):
    report = submit(problem(), "import json\n\njson.loads('{')\n", "week 1/my.py")
    stderr = report.first_failure.failure.stderr
    assert [line for line in stderr.splitlines() if "File " in line] == [
        '  File "my.py", line 3, in <module>'
    ]
    assert "json.loads('{')" in stderr and "JSONDecodeError" in stderr


def test_a_busy_loop_is_stopped_near_the_limit(problem, submit):
    report = submit(problem("limits: {time: 0.2}"), "while True: pass")
    assert report.verdict == "TLE" and "more than 0.2 s of CPU time" in report.message
    assert 0.2 < report.tests[0].cpu_seconds < 1


def burning(seconds):
    return f"import time\nwhile time.process_time() < {seconds}: pass\nprint(42)"


def test_time_factor_scales_the_limit(problem, submit):
    folder = problem("limits: {time: 0.2}")
    assert submit(folder, burning(0.23)).verdict == "TLE"
    assert submit(folder, burning(0.23), time_factor=2).verdict == "AC"


@pytest.mark.needs("taskset")
def test_a_busy_machine_does_not_cause_a_timeout(problem, write, judge_command):
    """With 8 rivals for its core, the program needs longer than the wall-clock cap."""
    pinned = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
    rival = [*pinned, sys.executable, "-c", "import signal\nsignal.alarm(60)\nwhile True: pass"]
    rivals = [subprocess.Popen(rival) for _ in range(8)]
    try:
        arguments = "submit", problem("limits: {time: 0.5}"), write("my.py", burning(0.3))
        done = subprocess.run([*pinned, *judge_command, *arguments], capture_output=True)
    finally:
        for process in rivals:
            process.kill()
            process.wait()
    assert done.returncode == 0, done.stdout


@cpp
def test_endless_macros_are_a_bounded_compile_error(problem, submit):
    doubling = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(60))
    for unit in "1,", "@":
        report = submit(problem(), f"#define M0 {unit}\n{doubling}int a[] = {{M60}};", "my.cpp")
        assert report.verdict == "CE" and report.message.startswith("The compiler ")
        assert len(report.message) < 40_000


@cpp
def test_a_huge_binary_is_a_compile_error(problem, submit):
    report = submit(
        problem(), "char a[1 << 28] = {1}; int main(int n, char**) { return a[n]; }", "my.cpp"
    )
    assert report.verdict == "CE"


def test_no_descriptor_is_leaked(problem, submit):
    folder = problem(tests=[(f"{n}", f"{2 * n}") for n in range(20)])
    before = os.listdir("/dev/fd")
    for code in "print(2 * int(input()))", "print(0)", "(":
        submit(folder, code, run_all=True)
    assert os.listdir("/dev/fd") == before
    assert resource.getrlimit(resource.RLIMIT_STACK)[0] != 1 << 30
