import os
import resource
import subprocess
import sys

import pytest

cpp = pytest.mark.needs("g++")
SMALL = "limits: {time: 5, memory: 64, output: 1}"


def c_program(body, before=""):
    headers = ["cstdio", "cstdlib", "cstring", "vector", "pthread.h", "unistd.h", "sys/mman.h"]
    includes = "".join(f"#include <{header}>\n" for header in headers)
    return f"{includes}{before}\nint main(int argc, char**) {{ {body} }}\n"


def row(name, code, verdict, said=""):
    marks = [cpp] if name.endswith(".cpp") else []
    return pytest.param(name, code, verdict, said, id=name, marks=marks)


PROGRAMS = [
    row("stdout.py", "while True: print('x' * 999)", "OLE", "printed more than 1 MiB"),
    row("stderr.py", "import os\nwhile True: os.write(2, bytes(9999))", "OLE", "stderr"),
    row("file.py", "f = open('x', 'w')\nwhile True: f.write('x' * 9999)", "OLE", "to disk"),
    row(
        "stubborn.py",
        "while True:\n try: print('x' * 999999)\n except OSError: pass",
        "OLE",
    ),
    row("files.py", "for n in range(10**9): open(str(n), 'w')", "OLE", "1000 files"),
    row("deep.py", "import os\nwhile True: os.mkdir('d'); os.chdir('d')", "OLE"),
    row(
        "closed.py",
        "import os\nos.mkdir('d', 0o300)\nwhile True: open('d/x', 'a').write('x' * 9999)",
        "OLE",
    ),
    row(
        "deleted.py",
        "import tempfile\nheld = []\nwhile True:\n"
        " held.append(tempfile.TemporaryFile()); held[-1].write(bytes(1 << 24))",
        "OLE",
    ),
    row("stdout.cpp", c_program('for (;;) puts("0123456789");'), "OLE"),
    row("file.cpp", c_program('FILE* f = fopen("x", "w"); for (;;) fputs("012345678", f);'), "OLE"),
    row("grows.py", "x = []\nwhile True: x.append([0] * 99)", "MLE", "more than 64 MiB"),
    row("array.py", "x = [1] * 10**8", "MLE"),
    row("absurd.py", "x = [0] * 10**13", "MLE"),
    row("absurd_numpy.py", "import numpy\nnumpy.ones((10**7, 10**7))", "MLE"),
    row("brief.py", "x = b'1' * (70 << 20)\ndel x\nprint(42)", "MLE"),
    row("array.cpp", c_program("std::vector<int> v(argc << 27, 1); return v[argc] - 1;"), "MLE"),
    row("absurd.cpp", c_program("std::vector<int> v(argc * (1LL << 42)); return v[5];"), "MLE"),
    row(
        "global.cpp", c_program("memset(a, 1, sizeof a); return a[argc];", "int a[1 << 27];"), "MLE"
    ),
    row("giant.cpp", c_program("a[argc] = 1; return a[2];", "int a[1LL << 36];"), "MLE"),
    row(
        "page_tables.cpp",
        c_program(
            "volatile char* p = (char*) mmap(0, 1LL << 42, PROT_READ, MAP_PRIVATE | MAP_ANON, -1, 0);"
            "for (long i = 0; i < 1LL << 42; i += 1 << 21) p[i];"
        ),
        "MLE",
    ),
    row(
        "leaderless.cpp",
        c_program(
            "pthread_t t; pthread_create(&t, 0, hog, 0); pthread_exit(0);",
            "void* volatile kept; void* hog(void*) { usleep(50000);"
            "for (int i = 0; i < 100; i++) memset(kept = malloc(1 << 20), 1, 1 << 20); for (;;) pause(); }",
        ),
        "MLE",
    ),
    row("raises.py", "x = 1\nraise ValueError('no')", "RE", "raised ValueError: no (line 2)"),
    row("exits.py", "print(42)\nexit(3)", "RE", "exited with status 3"),
    row("exits_127.py", "import os; os._exit(127)", "RE", "exited with status 127"),
    row("divides.py", "1 // 0", "RE", "ZeroDivisionError"),
    row("junk.py", "import os; os.write(2, b'\\xff\\xfe'); os.abort()", "RE", "SIGABRT"),
    row("aborts.cpp", c_program("abort();"), "RE", "SIGABRT (it aborted"),
    row("throws.cpp", c_program("return std::vector<int>().at(3);"), "RE", "SIGABRT"),
    row("null.cpp", c_program("return *(volatile int*) (long) argc;"), "RE", "invalid memory"),
    row("signals.cpp", c_program("raise(SIGFPE);", "#include <csignal>"), "RE", "by zero"),
    row(
        "threads.py",
        "import threading, time\nwhile True: threading.Thread(target=time.sleep, args=[99]).start()",
        "RE",
        "more than 128 threads",
    ),
    row("endless.py", "def f(): f()\nf()", "RE", "RecursionError"),
    row("unbounded.py", "import sys\nsys.setrecursionlimit(10**9)\ndef f(): f()\nf()", "MLE"),
    row(
        "endless.cpp",
        c_program(
            "return f(argc);", "int f(int n) { volatile int x[9] = {n}; f(x[0]); return x[1]; }"
        ),
        "MLE",
    ),
    row(
        "recurses.cpp",
        c_program(
            'printf("%d", f(300000));',
            "int f(int n) { volatile int x[20] = {42}; if (n) f(n - 1); return x[0]; }",
        ),
        "AC",
    ),
    row(
        "recurses.py",
        "import sys\nsys.setrecursionlimit(10**6)\n"
        "def f(n): return f(n - 1) if n else 42\nprint(f(300000))",
        "AC",
    ),
    row(
        "big_stack.py",
        "import threading\nthreading.stack_size(512 << 20)\n"
        "threading.Thread(target=print, args=[42]).start()",
        "AC",
    ),
    row(
        "thread.cpp",
        c_program('std::thread([] { puts("42"); }).join();', "#include <thread>"),
        "AC",
    ),
    row(
        "unlimited_stack.py",
        "from resource import *\nhard = getrlimit(RLIMIT_STACK)[1]\n"
        "setrlimit(RLIMIT_STACK, (hard, hard))\nprint(42)",
        "AC",
    ),
    row("syntax.py", "print(42", "CE", 'File "syntax.py", line 1'),
    row("indent.py", "if 1:\nprint(42)", "CE", "IndentationError"),
    row("nested.py", "(" * 100_000, "CE"),
    row("syntax.cpp", b"#error caf\xe9\nint main() {", "CE", "syntax.cpp:1"),
    row("-o @x.cpp", c_program('puts("42");'), "AC"),
]


@pytest.mark.parametrize(("name", "code", "verdict", "said"), PROGRAMS)
def test_verdict(problem, submit, name, code, verdict, said):
    report = submit(problem(SMALL), code, name)
    assert report.verdict == verdict, report.message
    assert said in report.message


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


@pytest.mark.parametrize(
    "code", ["import time; time.sleep(999)", "import os; os.read(os.pipe()[0], 1)"]
)
def test_waiting_is_described_as_idle(problem, submit, code):
    report = submit(problem("limits: {time: 0.1}"), code)
    assert report.verdict == "TLE" and "idle" in report.message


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
