"""Under the warm launcher a program does what it does under --fresh and under plain Python."""

import subprocess
import sys

import pytest

INPUT = "21\n"
DEPTH = """
    import sys
    def depth(n):
        try:
            return depth(n + 1)
        except RecursionError:
            return n
    print(depth(0), sys.getrecursionlimit())
    sys.setrecursionlimit(5000)
    print(depth(0), sys.getrecursionlimit())
"""

PROGRAMS = {
    "open_0": "print(open(0).read())",
    "dev_stdin": "print(open('/dev/stdin').read())",
    "dev_stdout": "open('/dev/stdout', 'w').write('42')",
    "buffer": "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())",
    "fstat": "import os; print(os.read(0, os.fstat(0).st_size))",
    "mmap": "import mmap; print(mmap.mmap(0, 0, access=mmap.ACCESS_READ).readline())",
    "fileinput": "import fileinput; print(*fileinput.input())",
    "past_the_end": "input(); print(1); input()",
    "streams": "import sys; print(sys.stdin.isatty(), sys.stdout.encoding, sys.stdout.line_buffering)",
    "replaced_stdout": "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print(1)",
    "reopened_stdout": "import sys; sys.stdout = open(1, 'w'); print(1)",
    "unflushed_file": "out = open(1, 'w'); out.write('42')",
    "closed_stdout": "import sys; print(1); sys.stdout.close()",
    "stdout_at_exit": """
        import atexit, io, os, sys
        sys.stdout = io.StringIO()
        atexit.register(lambda: os.write(1, sys.stdout.getvalue().encode()))
        print(42)
    """,
    "c_stdio": "import ctypes; ctypes.CDLL(None).puts(b'42')",
    "destructor": "class A:\n def __del__(self): print('gone')\na = A()",
    "generator_cleanup": "def f():\n try: yield\n finally: print('done')\ng = f(); next(g)",
    "thread": """
        import threading, time
        threading.Thread(target=lambda: (time.sleep(0.1), print(input()))).start()
    """,
    "daemon_thread": """
        import threading, time
        threading.Thread(target=time.sleep, args=[99], daemon=True).start()
        print(1)
    """,
    "thread_pool": """
        from concurrent.futures import ThreadPoolExecutor
        ThreadPoolExecutor().submit(print, 42)
    """,
    "asyncio": "import asyncio; print(asyncio.run(asyncio.sleep(0, 42)))",
    "atexit": "import atexit; atexit.register(print, 2); print(1)",
    "atexit_after_error": "import atexit; atexit.register(print, 2); 1 / 0",
    "exit": "print(1); exit(); print(2)",
    "exit_text": "import sys; print(1); sys.exit('text')",
    "exit_float": "import sys; sys.exit(0.0)",
    "exit_256": "import sys; print(1); sys.exit(256)",
    "hard_exit": "import os; print(1, flush=True); os._exit(0)",
    "excepthook": "import sys; sys.excepthook = lambda *e: print('hooked'); 1 / 0",
    "names": """
        import os, sys
        print(__name__, os.path.basename(__file__), sys.argv == [__file__], __spec__, __package__)
        print(sorted(globals()), type(__builtins__), "print" in open(__file__).read())
    """,
    "main_module": """
        from __future__ import annotations
        import dataclasses, pickle, sys
        @dataclasses.dataclass
        class Point:
            x: int
        print(pickle.loads(pickle.dumps(Point(1))), sys.modules["__main__"].Point is Point)
    """,
    "annotations": "def f(x: int): pass\nprint(f.__annotations__, __doc__)",
    "recursion_depth": DEPTH,
    "alarm": "import signal\nsignal.signal(signal.SIGALRM, lambda *_: exit())\n"
    "print(1); signal.setitimer(0, 0.01); signal.pause()",
    "first_free_descriptor": "import os; print(os.dup(0))",
    "scratch": "import os, tempfile\nos.makedirs('a/b'); open('a/b/c', 'w').write('7')\n"
    "os.rename('a/b/c', 'a/b/d'); print(open('a/b/d').read(), tempfile.TemporaryFile().write(b'1'))",
    "missing_module": "print(1)\nimport no_such_module",
    "seeded": "import random, numpy as np\nrandom.seed(1); np.random.seed(1)\n"
    "print(random.random(), np.random.rand(), np.linalg.det(np.eye(2)))",
    "bom": b"\xef\xbb\xbfprint('\xc3\xa9')",
    "crlf": b"if 1:\r\n    print('''a\r\nb'''.encode())\r\n",
    "coding_line": b"# coding: latin-1\nprint('\xe9')",
    "empty": "",
}


@pytest.mark.parametrize("code", PROGRAMS.values(), ids=PROGRAMS)
def test_warm_fresh_and_plain_python_agree(problem, submit, write, tmp_path, code):
    (plain_folder := tmp_path / "plain").mkdir()
    with open(write("in", INPUT)) as stdin, open(tmp_path / "out", "wb") as stdout:
        command = [sys.executable, write("my.py", code)]
        options = {"cwd": plain_folder, "env": {"PYTHONUTF8": "1"}, "stderr": subprocess.PIPE}
        plain = subprocess.run(command, stdin=stdin, stdout=stdout, **options)
    printed = (tmp_path / "out").read_bytes()
    folder = problem(tests=[(INPUT, printed)])
    warm, fresh = (submit(folder, code, fresh=fresh) for fresh in (False, True))
    assert warm.verdict == fresh.verdict == ("RE" if plain.returncode else "AC"), warm.message
    if plain.returncode:
        assert warm.tests[0].failure == fresh.tests[0].failure
        assert warm.tests[0].failure.output.lines == tuple(printed.decode().splitlines())
        assert warm.tests[0].failure.stderr == plain.stderr.decode().replace(f"{tmp_path}/", "")


@pytest.mark.parametrize("fresh", [False, True])
@pytest.mark.parametrize("name", ["random.py", "numpy.py", "week 1/solución final.py", "MY.PY"])
def test_any_file_name_works(problem, submit, name, fresh):
    code = "import numpy, random; print(random.randint(42, 42) * numpy.int64(1))"
    assert submit(problem(), code, name, fresh=fresh).verdict == "AC"


def outputs(report):
    return [test.failure.output.lines for test in report.tests]


@pytest.mark.parametrize(
    "code",
    [
        "import random; print(random.random())",
        "import numpy as np; print(np.random.rand())",
        "from numpy import random; print(random.rand())",
    ],
)
def test_random_streams_differ_between_tests(problem, submit, code):
    report = submit(problem(tests=[("", "x")] * 6), code, run_all=True, jobs=1)
    assert len(set(outputs(report))) == 6


def test_no_state_is_carried_between_tests(problem, submit):
    code = """
        import math, os
        print(hasattr(math, "mark"), os.listdir(), "MARK" in os.environ, os.umask(0o777))
        math.mark = os.environ["MARK"] = "1"
        os.mkdir("mark")
    """
    report = submit(problem(tests=[("", "x")] * 4), code, run_all=True, jobs=1)
    assert len(set(outputs(report))) == 1
    assert outputs(report)[0][0].startswith("False [] False")


def test_sets_iterate_alike_in_every_run(problem, submit):
    code = "print(*set('abcdefghijklmnopqrstuvwxyz'))"
    folder = problem()
    assert outputs(submit(folder, code)) == outputs(submit(folder, code, fresh=True))
