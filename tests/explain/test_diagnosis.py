import subprocess
import sys
from pathlib import Path

import pytest

from judge.storage import locations

SOLUTIONS = Path(__file__).parents[2] / "solutions"
TABLE = (SOLUTIONS / "edit_distance/table.py").read_text()

SETTINGS = """
    groups: [{name: g, tests: [{generator: numbers, args: {most: 2000, top: 999}, count: 4}]}]
    stress: {generator: numbers, args: {most: 20, top: 999}}
    solutions:
      - {file: reference.py}
      - {file: skips_last.py, expect: WA, hint: You skip the last value.}
"""
READ = "n = int(input())\nv = list(map(int, input().split()))\n"
FILES = {
    "generators.py": """
        from judge.kit import draw, join_lines

        def numbers(rng, most, top):
            n = rng.randint(1, most)
            return join_lines(n, [value + value % 2 for value in draw.integers(rng, n, 0, top)])
    """,
    "validator.py": """
        def validate(lines):
            assert all(v % 2 == 0 for v in lines.integers(lines.integer(1, 2000), 0, 1000))
    """,
    "solutions/reference.py": READ + "print(sum(v))",
    "solutions/skips_last.py": READ + "print(sum(v[:-1]))",
}


@pytest.fixture
def diagnosed(problem, write, cli):
    def run(ending, *options, command="submit", files=None):
        folder = problem(SETTINGS, [], FILES | (files or {}))
        return cli(command, folder, write("my.py", READ + ending), "--json", *options).json

    return run


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("dp[i][j] = i + j", "dp[i][j] = i"),
        ("dp[i][j] = i + j", "dp[i][j] = 0"),
        (", dp[i - 1][j - 1])", ")"),
        ("dp[i - 1][j], dp[i][j - 1],", "dp[i - 1][j],"),
        ("a[i - 1] == b[j - 1]", "a[i] == b[j]"),
        ("dp[len(a)][len(b)]", "dp[len(b)][len(a)]"),
    ],
)
def test_edit_distance_bugs_shrink_to_four_letters(write, cli, old, new):
    assert old in TABLE
    report = cli("submit", "edit_distance", write("my.py", TABLE.replace(old, new)), "--json").json
    example = report["counterexample"]
    assert len("".join(example["input"].split())) <= 4

    def printed(file):
        command = [sys.executable, file]
        return subprocess.run(
            command, input=example["input"], capture_output=True, text=True
        ).stdout

    assert printed(SOLUTIONS / "edit_distance/table.py") == example["expected"]
    assert (
        printed(write("my.py", TABLE.replace(old, new))) == example["output"] != example["expected"]
    )


def test_a_numeric_counterexample_is_a_few_short_numbers(cli):
    source = locations.bundled("problems") / "pca/solutions/divides_by_n.py"
    report = cli("submit", "pca", source, "--json").json
    assert len(report["counterexample"]["input"]) <= 14 and "n - 1" in report["hint"]


def test_a_known_mistake_is_recognised_with_other_signs(write, cli):
    code = (SOLUTIONS / "pca/eigh.py").read_text().replace("(n - 1)", "n")
    code = code.replace("V = vectors", "V = -vectors")
    assert "n - 1" in cli("submit", "pca", write("my.py", code), "--json").json["hint"]


def test_the_counterexample_is_minimal_and_valid(diagnosed):
    report = diagnosed("print(sum(v) + (n >= 3 and max(v) > 100))")
    n, *values = map(int, report["counterexample"]["input"].split())
    assert n == 3 and all(value <= 8 for value in sorted(values)[:2]) and 100 < max(values) < 1000
    assert all(value % 2 == 0 for value in values)
    assert report["hint"] is None


def test_inputs_that_the_validator_refuses_are_never_shown(diagnosed):
    validator = "def validate(lines):\n    lines.integers(lines.integer(3, 2000), 0, 1000)"
    report = diagnosed("print(-1)", files={"validator.py": validator})
    assert report["counterexample"]["input"].startswith("3\n")


def test_the_checker_has_the_last_word(diagnosed):
    checker = (
        "def check(test, output, answer):\n    return abs(output.integer()) == answer.integer()"
    )
    report = diagnosed("print(-sum(v) + (n >= 4))", files={"checker.py": checker})
    assert report["counterexample"]["input"].startswith("4\n")


def test_a_hint_needs_several_matching_inputs(diagnosed):
    assert diagnosed("print(sum(v) - v[-1])")["hint"] == "You skip the last value."
    # The same on every input of one value, which includes the smallest counterexample.
    assert diagnosed("print(sum(v) - v[0])")["hint"] is None


def test_a_bug_on_large_inputs_only_is_called_so(diagnosed):
    report = diagnosed("print(sum(v) + (n > 400))")
    assert report["counterexample"] is None and "only on large" in report["note"]


def test_a_search_is_not_held_up_by_a_loop(diagnosed):
    report = diagnosed("while n <= 20: pass\nprint(0)", "--time-factor", 100)
    assert report["verdict"] == "WA"


def test_a_broken_stress_generator_leaves_the_verdict_alone(diagnosed):
    generators = FILES["generators.py"].replace("n = rng", "assert most > 20; n = rng")
    report = diagnosed("print(0)", files={"generators.py": generators})
    assert report["verdict"] == "WA" and "AssertionError" in report["note"]


def test_a_small_test_stands_in_when_there_is_no_generator(problem, write, cli, home):
    example = cli("submit", problem(), write("my.py", "print(1)"), "--json").json["counterexample"]
    assert [example[key] for key in ("input", "expected", "output")] == ["21\n", "42\n", "1\n"]


def test_an_accepted_submission_starts_no_search(diagnosed):
    generators = FILES["generators.py"].replace("n = rng", "assert most > 20; n = rng")
    report = diagnosed("print(sum(v))", files={"generators.py": generators})
    assert (report["verdict"], report["note"], report["counterexample"]) == ("AC", None, None)


def test_the_verdict_comes_before_the_search_ends(problem, write, judge_command):
    hold = write("hold", "")
    wait = f"import os\n            while most == 20 and os.path.exists({str(hold)!r}): pass\n            n = rng"
    files = FILES | {"generators.py": FILES["generators.py"].replace("n = rng", wait)}
    command = [*judge_command, "submit", problem(SETTINGS, [], files), write("my.py", "print(-1)")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as judge:
        assert any(line.startswith("WA  Wrong answer") for line in judge.stdout)
        hold.unlink()
        assert "Smallest failing input" in judge.stdout.read()


def test_a_saved_counterexample_is_replayed(problem, write, cli, home):
    problem(SETTINGS + '    samples: [{input: "1\\n0", output: 0}]', [], FILES)
    cli("submit", "p", write("my.py", READ + "print(sum(v[:1]))"))
    done = cli("test", "p", "my.py")
    assert done.returncode == 1 and "WA  saved-" in done.stdout and "1 of 2 passed" in done.stdout
    assert "2 of 2 passed" in cli("test", "p", write("my.py", READ + "print(sum(v))")).stdout


def test_slowness_is_shown_beside_the_reference(problem, write, cli):
    tests = [("x" * size, str(size)) for size in (10, 100, 1000, 10_000)]
    reference = {"solutions/r.py": "print(len(input()))"}
    folder = problem("limits: {time: 0.3}\nsolutions: [{file: r.py}]", tests, reference)
    code = "n = len(input())\nfor _ in range(n * n * (1 + 99 * (n > 1000))): pass\nprint(n)"
    shown = cli("submit", folder, write("my.py", code)).stdout
    rows = [line.split() for line in shown.partition("How the time grew\n")[2].splitlines()[1:]]
    assert [row[1] for row in rows] == ["11", "101", "1,001", "10,001"]
    assert rows[-1][2:5] == [">", "0.30", "s"]
    assert "How the time grew" not in cli("submit", folder, write("my.py", "while 1: pass")).stdout


def test_stress_finds_what_the_tests_miss_and_repeats_with_its_seed(diagnosed):
    rare = "print(sum(v) + (n == 7 and v[0] > v[1] > v[2]))"
    assert diagnosed(rare)["verdict"] == "AC"
    first, second = (
        diagnosed(rare, "--seed", 5, "--seconds", 120, "-j", jobs, command="stress")
        for jobs in (1, 3)
    )
    assert first["verdict"] == "WA" and first["counterexample"]["input"].startswith("7\n")
    assert first["cases"] == second["cases"]


def test_stress_reports_a_pass_a_compile_error_and_a_missing_generator(problem, write, cli):
    problem(SETTINGS, [], FILES)
    done = cli("stress", "p", write("my.py", READ + "print(sum(v))"), "--seconds", 3)
    assert done.returncode == 0 and done.stdout.startswith("No failure found on ")
    done = cli("stress", "p", write("my.py", "("))
    assert done.returncode == 1 and "CE  Compile error" in done.stdout
    done = cli("stress", problem(name="q"), "my.py")
    assert done.returncode == 2 and "has no `stress` generator" in done.stderr


def test_an_interactive_failure_is_shrunk_too(cli):
    source = locations.bundled("problems") / "guess_number/solutions/swapped_replies.py"
    example = cli("submit", "guess_number", source, "--json").json["counterexample"]
    assert len(example["input"]) <= 8 and example["output"].startswith("< ")


def test_a_saved_test_is_replayed_with_its_current_answer(problem, write, cli):
    samples = "samples: [{input: 0, output: 0}]"
    cli("submit", problem(samples), write("my.py", "print(input())"))
    assert "1 of 2 passed" in cli("test", "p", "my.py").stdout
    assert "2 of 2 passed" in cli("test", problem(samples, [("21", "21")]), "my.py").stdout
