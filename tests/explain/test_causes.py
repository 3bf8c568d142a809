"""Causes, through the real command, on programs with one natural mistake each."""

import textwrap

import pytest

from judge.engine import open_submission
from judge.practice.diagnosis import diagnose

PATIENT = ("--explain", 120)  # a cause that is found ends the wait
SUMS = [
    (f"{len(it)}\n{' '.join(map(str, it))}\n", f"{sum(it)}\n") for it in ([1, 2], [5], [3, 4, 9])
]
LARGE = ("2\n2000000000 1999999999\n", "3999999999\n")
READ = "n = int(input())\nv = list(map(int, input().split()))\n"
C_SUM = """\
#include <stdio.h>
int main(void) {
    int n, v[3];
    long long sum = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &v[i]);
    for (int i = 0; i < n; i++) sum += v[i];
    printf("%lld\\n", sum);
    return 0;
}
"""


@pytest.fixture
def explained(problem, write, cli):
    def run(code, name="my.py", tests=SUMS, settings="", files=None):
        folder = problem(settings, tests, files)
        return cli("submit", folder, write(name, code), "--json", *PATIENT).json

    return run


def first_cause(report):
    return report["causes"][0]["kind"], report["causes"][0]["line"]


@pytest.mark.parametrize(
    ("code", "kind", "line"),
    [
        ("def main():\n    print(sum(v))", "never_called", 3),
        ("print('The sum is', sum(v))", "stray_output", 3),
        ("print(v)\nprint(sum(v))", "stray_output", 3),
        ("print(sum(v))\ninput()", "input", 4),
        ("open('input.txt')\nprint(sum(v))", "file", 3),
        ("t = [[0] * 2] * 2\nt[0][0] = sum(v)\nprint(t[0][0] + t[1][0])", "aliasing", 3),
        ("v = v.sort()\nprint(sum(v))", "none", 3),
        ("def f(k):\n    return f(k)\nprint(f(n))", "recursion", 4),
        (
            "def f():\n  s = 0\n  for x in v:\n    s += x\n    return s\nprint(f())",
            "early_return",
            7,
        ),
    ],
)
def test_python_slips_are_named_with_their_line(explained, code, kind, line):
    assert first_cause(explained(READ + code)) == (kind, line)


def test_a_crash_is_placed_in_the_innermost_call_with_its_values(explained):
    report = explained(READ + "def last(values):\n    return values[n]\nprint(last(v))")
    assert first_cause(report) == ("index", 4) and "(line 4)" in report["message"]
    assert "`values` is [5], `n` is 1" in report["causes"][0]["message"]


def test_a_nan_is_traced_to_where_numpy_made_it(explained):
    code = "import numpy as np\nx = np.array(v, float)\nx = x * (x - 5) / (x - 5)\nprint(x.sum())"
    report = explained(READ + code, settings="checker: {tolerance: 1e-6}")
    assert first_cause(report) == ("not_finite", 5)


def test_a_slip_that_does_no_harm_is_not_blamed(explained):
    report = explained(READ + "unused = [[0] * 2] * 2\nprint(sum(v) + 1)")
    assert report["causes"] and "aliasing" not in [cause["kind"] for cause in report["causes"]]


def test_a_function_that_falls_off_its_end_is_told_so(explained):
    code = "def find(x, seq):\n    for i, it in enumerate(seq):\n        if it == x:\n            return i"
    tests = [("1\n[1]\n", "0\n"), ("2\n[1]\n", "-1\n")]
    report = explained(code, tests=tests, settings="function: 'def find(x, seq)'")
    assert first_cause(report) == ("missing_return", 2)


@pytest.mark.needs("gcc")
@pytest.mark.parametrize(
    ("old", "new", "kind", "line"),
    [
        ("v[3]", "v[2]", "index", 6),
        ("long long sum = 0;", "long long sum = 0; n = 7 / (int) sum;", "division", 4),
        ("sum += v[i];", "sum = sum * 4000000000000000000 + v[i];", "overflow", 7),
        ('"%d", &v[i]', '",%d", &v[i]', "input", 6),
        ("return 0", "return 1", "exit_status", 9),
        ("i < n; i++) sum", "i < n; i += 0) sum", "endless_loop", 7),
    ],
)
def test_c_faults_are_named_with_their_line(explained, old, new, kind, line):
    code = C_SUM.replace(old, new)
    if kind == "index":  # so that it fails whatever lies past the array
        code = code.replace("sum);", "sum + (n == 3));")
    report = explained(code, "my.c", [*SUMS, LARGE], "limits: {time: 0.5}")
    assert (kind, line) in [(cause["kind"], cause["line"]) for cause in report["causes"]]


@pytest.mark.needs("g++")
def test_a_vector_is_checked_and_the_sanitizers_report_is_not_shown(problem, write, cli):
    code = """\
        #include <cstdio>
        #include <vector>
        int main() {
            std::vector<int> v;
            printf("%d", v.back());
        }
    """
    shown = cli("submit", problem(), write("my.cpp", code), *PATIENT).stdout
    assert "Cause, line 5\n" in shown and "empty container" in shown and "Sanitizer" not in shown


@pytest.mark.needs("rustc")
def test_rust_is_run_again_with_overflow_checks(explained):
    code = """\
        fn main() {
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let v: Vec<i32> = text.split_whitespace().map(|x| x.parse().unwrap()).collect();
            println!("{}", v[1] + v[2]);
        }
    """
    assert first_cause(explained(code, "my.rs", [LARGE])) == ("overflow", 4)


def test_slowness_gets_its_line_its_growth_and_the_authors_hint(explained):
    slow = "n = int(input())\ns = 0\nfor i in range(n):\n    s += sum(range(n)) > -1\nprint(s)"
    settings = """
        limits: {time: 1}
        groups: [{name: g, tests: [{input: 100000, output: 100000}]}]
        solutions: [{file: r.py}, {file: slow.py, expect: TLE, hint: Count once.}]
    """
    files = {"solutions/r.py": "print(input())", "solutions/slow.py": slow}
    report = explained(slow, tests=[], settings=textwrap.dedent(settings), files=files)
    assert first_cause(report) == ("slow", 4) and "n squared" in report["causes"][0]["message"]
    assert report["hint"] == "Count once."


def test_shrinking_keeps_the_symptom(write, cli):
    code = """\
        import sys, numpy as np
        n, d = map(int, input().split())
        X = np.array(sys.stdin.read().split(), float).reshape(n, d)
        print(*X.mean(0))
        for row in np.cov(X): print(*row)
    """
    report = cli("submit", "covariance_matrix", write("my.py", code), "--json", *PATIENT).json
    assert "nan" not in report["counterexample"]["output"] and first_cause(report)[0] == "shape"


def test_one_cause_and_one_input_follow_the_verdict(problem, write, cli):
    file = write("my.py", READ + "print('Sum:', sum(v))")
    shown = cli("submit", problem(tests=SUMS), file, *PATIENT).stdout
    assert shown.index("WA  Wrong") < shown.index("Cause, line 3") < shown.index("Input\n")
    assert shown.count("Input\n") == 1
    assert "Cause, line 3" in cli("test", "p", file, *PATIENT).stdout


def test_no_time_means_no_explanation_but_still_the_failed_test(problem, write, cli):
    file = write("my.py", READ + "print('Sum:', sum(v))")
    shown = cli("submit", problem(tests=SUMS), file, "--explain", 0).stdout
    assert "Cause" not in shown and "Input\n  1 | 2\n" in shown
    for seconds in "-1", "nan", "soon":
        assert cli("submit", "p", file, "--explain", seconds).returncode == 2


def test_a_traceback_that_the_judge_provoked_is_not_shown(write, cli):
    code = "input()\nwhile True:\n    print(1, flush=True)\n    if input() == 'correct': break"
    shown = cli("submit", "guess_number", write("my.py", code), "--explain", 0).stdout
    assert "Wrong answer" in shown and "Traceback" not in shown


def test_a_class_is_told_the_line_and_nothing_of_a_hidden_test(problem, write):
    folder = problem("samples: [{input: 1, output: 1}]", [("987654", "987654")])
    code = "secret = int(input())\nprint([0, 1][secret])"
    with open_submission(folder, write("my.py", code)) as submission:
        report = diagnose(submission, submission.judge(), is_for_class=True, seconds=120)
    assert [(cause.kind, cause.line) for cause in report.causes] == [("index", 2)]
    assert "987654" not in repr((report.causes, report.note)) and not report.counterexample
    assert report.mend is None


def test_a_class_graded_on_one_core_gets_its_feedback_and_no_mend(problem, write, cli, tmp_path):
    problem(tests=SUMS)
    write("set.yaml", "title: Set\nproblems: [p]")
    write("class/ann/p.py", READ + "print(sum(v[1:]))")
    assert cli("grade", "set.yaml", "class", "--out", "out", "-j", 1).returncode == 0
    assert '"mend": {' not in (tmp_path / "out/results.json").read_text()
    assert "Wrong answer" in (tmp_path / "out/feedback/ann.html").read_text()


def test_a_large_failed_test_is_replayed_by_name_and_tried_first(problem, write, cli, home):
    settings = """
        groups: [{name: big, tests: [{generator: line, args: {size: 9000}}]}]
        stress: {generator: line, args: {size: 9}}
        solutions: [{file: r.py}]
    """
    files = {
        "generators.py": "def line(rng, size):\n    return 'x' * rng.randint(size // 2, size)",
        "solutions/r.py": "print(len(input()))",
    }
    problem(textwrap.dedent(settings), [], files)
    write("my.py", "print(min(len(input()), 99))")
    assert "judge test p my.py --input big-1" in cli("submit", "p", "my.py").stdout
    replayed = cli("test", "p", "my.py", "--input", "big-1", "--explain", 0)
    assert (
        replayed.returncode == 1 and "WA  big-1" in replayed.stdout and len(replayed.stdout) < 2000
    )
    found = cli("stress", "p", "my.py", "--json", "--explain", 0).json
    assert found["failed_before"] and found["counterexample"]["test"] == "big-1"


def test_a_result_nested_too_deep_is_not_called_reversed(explained):
    rows = [1, 2, 3], [6, 5, 4], [9, 7, 8]
    doubled = [(str(row), str([2 * it for it in row])) for row in rows]
    code = "def f(x):\n    return [[2 * it for it in x]]"
    report = explained(code, tests=doubled, settings="function: 'def f(x)'")
    assert report["verdict"] == "WA" and "order" not in [it["kind"] for it in report["causes"]]


@pytest.mark.needs("g++")
def test_one_cause_is_not_given_twice(explained):
    code = """
        #include <iostream>
        template <class T> T add(T a, T b) { return a + b; }
        int main() { int n; std::cin >> n;
            int s = 0; while (n--) { int x; std::cin >> x; s = add(s, x); } std::cout << s; }
    """
    report = explained(code, "my.cpp", [*SUMS, LARGE])
    assert [(it["kind"], it["line"]) for it in report["causes"]] == [("overflow", 4)]
