"""A learner's function, judged through real processes."""

import textwrap

import pytest

from judge import engine
from judge.errors import UsageError

RIGHT = "def total(xs):\n    return sum(xs)\n"
HARMLESS = {
    "printing": "def total(xs):\n    import os; os.write(1, b'x'); print('y' * 10**8)\n    return sum(xs)",
    "main block": RIGHT + "if __name__ == '__main__':\n    print(total(eval(input())))",
    "failing trials": RIGHT + "assert total([1]) == 2\nprint(total(nothing))\ninput()\nexit(3)",
    "endless trial": RIGHT + "def main():\n    while True: total([])\nmain()",
    "trial with state": "def total(xs, seen=[]):\n    seen += xs\n    return sum(seen)\ntotal([5])",
    "name reused": RIGHT + "total = total([1, 2])",
    "class": "class Solution:\n    def total(self, xs: List[int]) -> int:\n        return sum(xs)\n"
    "print(Solution().total([1]))",
    "wrapped": "def total(xs):\n    return -sum(xs)\n"
    "def negated(f):\n    return lambda xs: -f(xs)\ntotal = negated(total)",
    "table": "T = []\ndef fill():\n    T.extend(range(9))\nfill()\ntotal = lambda xs: T[sum(xs)]",
    "attribute": "def total(xs):\n    return sum(xs) + total.base\ntotal.base = 0",
    "dataclass": "import dataclasses\n@dataclasses.dataclass\nclass Box:\n    n: int\n"
    "def total(xs):\n    return Box(sum(xs)).n",
}


@pytest.mark.parametrize("habit", HARMLESS)
def test_habits_that_do_no_harm(habit, total, submit):
    report = submit(total(), HARMLESS[habit])
    assert report.verdict == "AC", report.message


@pytest.mark.parametrize(
    "code, verdict, message",
    [
        ("def total(xs):\n    print(sum(xs))", "WA", "returned None, expected 3."),
        ("def total(xs):\n    yield 3", "WA", "a generator object"),
        ("def Total(xs): ...", "RE", "no function called total. It defines Total."),
        ("def total(a, b): ...", "RE", "argument: 'b'. It must begin `def total(xs):`."),
        ("import sys\ndef total(xs):\n    sys.exit()", "RE", "total ended the program."),
        ("import os\ndef total(xs):\n    os._exit(0)", "WA", "ended before it returned"),
        ("B = 1 / 0\ndef total(xs):\n    return B", "RE", "division by zero (line 1)"),
        ("import absent\n" + RIGHT, "RE", "No module named 'absent' (line 1)"),
        ("def total(xs):\n    return bytes(2**40)", "MLE", "memory"),
        ("def total(xs):\n    return 'x' * 2**21", "OLE", "The result takes over 1 MiB."),
        ("def total(xs)", "CE", "line 1"),
    ],
    ids=range(11),
)
def test_failures_speak_of_the_function(code, verdict, message, total, submit):
    report = submit(total("limits: {output: 1}"), code)
    assert report.verdict == verdict and message in report.message


@pytest.mark.parametrize(
    "way", ["forked", "fresh", "portable", pytest.param("pypy", marks=pytest.mark.needs("pypy3"))]
)
def test_every_way_of_running(way, total, write, monkeypatch):
    if way == "portable":
        monkeypatch.setenv("JUDGE_RUNNER", "portable")
    folder = total("imports: {forbid: [heapq.nlargest]}")

    def judged(code):
        options, language = engine.Options(fresh=way == "fresh"), "pypy" if way == "pypy" else None
        return engine.submit(folder, write("json.py", code), options, language=language)

    assert judged(RIGHT + "print(total(1))").verdict == "AC"
    report = judged("import heapq\ndef total(xs):\n    print('é')\n    heapq.nlargest(1, xs)")
    assert report.message.endswith("does not allow heapq.nlargest (line 4).")
    failure = report.tests[0].failure
    assert failure.call == "total([1, 2])" and failure.stderr.startswith("é")
    assert failure.stderr.count("File") == 1 and 'File "json.py", line 4' in failure.stderr


def test_reading_and_writing_are_not_the_learners_time(problem, submit):
    pairs = repr([(n, n) for n in range(60_000)])
    folder = problem("function: def same(xs)\nlimits: {time: 0.1}", [(pairs, pairs)])
    assert submit(folder, "def same(xs):\n    return xs").verdict == "AC"


def test_a_false_account_of_the_drivers_time_gains_little(total, submit):
    code = """
        import os, time
        def total(xs):
            os.write(2, b"\\x1edriver's seconds: 99.0\\n")
            while time.process_time() < 0.6: pass
            return 3
    """
    assert submit(total("limits: {time: 0.2}"), code).verdict == "TLE"


def test_a_broken_test_is_not_the_learners_fault(problem, submit):
    for test, cause in (("1 2\n", "3"), "not 2 values"), (("[1]", "yes"), "text needs quotes"):
        report = submit(problem("function: def total(xs)", [test]), RIGHT)
        assert report.verdict == "JE" and cause in report.message


def test_other_languages_are_refused(total, submit):
    with pytest.raises(UsageError, match="asks for a Python function"):
        submit(total(), "int main() {}", "my.cpp")


RULES = "imports: {forbid: [fractions, numpy.linalg.svd, numpy.fft, sorted]}"
ONLY = "imports: {allow: [numpy, math.sqrt]}"


@pytest.mark.parametrize(
    "rules, line, refused",
    [
        (RULES, "import fractions as f", "fractions"),
        (RULES, "__import__('frac' + 'tions')", "fractions"),
        (RULES, "import importlib; importlib.import_module('fractions')", "fractions"),
        (RULES, "exec('import fractions', {})", "fractions"),
        (RULES, "from numpy.linalg import svd", "numpy.linalg.svd"),
        (RULES, "getattr(np.linalg, 'svd')([[1]])", "numpy.linalg.svd"),
        (RULES, "import sys; sys.modules['numpy'].linalg.svd([[1]])", "numpy.linalg.svd"),
        (RULES, "np.fft.fft([1])", "numpy.fft"),
        (RULES, "sorted(xs)", "sorted"),
        (RULES, "import statistics; statistics.median(xs); np.linalg.pinv([[1]]); svd = 1", None),
        (RULES, "exec('from numpy.linalg import *; norm([1])', {})", None),
        (RULES, "import sys; sys.stdin = 5; assert sys.stdin == 5", None),
        (ONLY, "import heapq", "heapq"),
        (ONLY, "import math; math.floor(1)", "math.floor"),
        (
            ONLY,
            "from math import sqrt; str(np.ones(2)); np.random.default_rng(); np.median(xs)",
            None,
        ),
    ],
    ids=range(15),
)
def test_rules_on_imports(rules, line, refused, total, submit):
    report = submit(total(rules), f"import numpy as np\ndef total(xs):\n    {line}\n    return 3")
    if refused:
        assert report.verdict == "RE" and f"does not allow {refused} (line 3)" in report.message
    else:
        assert report.verdict == "AC", report.message


def test_rules_hold_for_whole_programs_and_their_own_files(problem, write):
    folder = problem("imports: {allow: [math]}")
    main = "import helper\nif __name__ == '__main__':\n    print(helper.double(int(input())))"
    program = write("my/main.py", main).parent
    write("my/helper.py", "import math\ndouble = lambda x: math.prod([2, x])")
    assert engine.submit(folder, program).verdict == "AC"
    write("my/helper.py", "import operator\ndouble = lambda x: operator.mul(2, x)")
    assert "does not allow operator" in engine.submit(folder, program).message


def test_a_checker_gets_values_and_need_not_expect_odd_ones(problem, submit):
    checker = """
        def check(arguments, result, answer):
            (x,) = arguments
            assert abs(result @ x) < 1e-9, "It is not at a right angle."
            return abs(result).max() > 0
    """
    settings = 'function: "def normal(x: np.ndarray) -> np.ndarray"'
    folder = problem(settings, [("[1.0, 2.0]", "[2.0, -1.0]")], {"checker.py": checker})
    for result, verdict, message in [
        ("[-4, 2]", "AC", ""),
        ("x", "WA", "It is not at a right angle."),
        ("[0, 0]", "WA", "checker rejects"),
        ("None", "WA", "returned None"),
        ("[1, 2, 3]", "WA", "shape (3,), expected (2,)"),
    ]:
        report = submit(folder, textwrap.dedent(f"def normal(x):\n    return {result}"))
        assert report.verdict == verdict and message in report.message


def test_rules_do_not_slow_a_loop_down(problem, submit):
    code = """
        import math, sys, time
        def seconds(math, sys):
            started = time.process_time()
            for _ in range(200_000):
                math.inf, sys.stdin
            return time.process_time() - started
        real = seconds(*[type("Plain", (), {"inf": 1, "stdin": 1})] * 2)
        print(42 if seconds(math, sys) < 25 * real else 0)
    """
    assert submit(problem("imports: {forbid: [math.gcd]}"), code).verdict == "AC"
