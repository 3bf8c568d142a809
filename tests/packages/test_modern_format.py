"""What the 2025-09 format adds: how the limit is measured, and tests of the validators."""

import pytest

MODERN = "problem_format_version: 2025-09\n"
DOUBLE = "print(2 * int(input()))\n"
# Wrong at once on the sample, and slow only on the last test.
SLOW = "import time\nif int(input()) == 50:\n    while time.process_time() < 0.6: pass\n"


@pytest.mark.parametrize(
    ("settings", "folder", "declared", "seconds"),
    [
        (MODERN, "wrong_answer", "", 2),
        (MODERN, "rejected", "", 1),
        (MODERN, "rejected", "rejected/slow.py: {use_for_time_limit: lower, score: null}", 2),
        (MODERN, "wrong_answer", "wrong_answer: {use_for_time_limit: false}", 1),
        (MODERN, "rejected", "rejected/*: {secret/2: {permitted: [WA]}}", 2),
        (MODERN, "rejected", "rejected/*: {secret/1: {permitted: [WA]}}", 1),
        ("limits: {time_multiplier: 2}", "wrong_answer", "", 1),
    ],
)
def test_whatever_may_not_time_out_bounds_the_limit(
    package, submit, settings, folder, declared, seconds
):
    files = {f"submissions/{folder}/slow.py": SLOW, "submissions/submissions.yaml": declared}
    report = submit(package(settings, files, seconds=None), DOUBLE)
    assert report.time_limit_seconds == seconds


def test_verify_measures_the_same_limit(package, cli, home):
    folder = package(MODERN, {"submissions/wrong_answer/slow.py": SLOW}, seconds=None)
    (found,) = cli("verify", folder, "--json").json["problems"]
    assert (found["time_limit_seconds"], found["findings"]) == (2, [])


@pytest.mark.parametrize(
    "accepted", [{"double.py": "import nothing"}, {"double.py": None, "a.kt": ""}]
)
def test_wrong_programs_alone_do_not_set_the_limit(package, submit, accepted):
    files = {f"submissions/accepted/{name}": code for name, code in accepted.items()}
    files["submissions/wrong_answer/quick.py"] = ""
    assert submit(package(MODERN, files, seconds=None), DOUBLE).time_limit_seconds == 10


VALIDATOR = """
    import re, sys
    text = sys.stdin.buffer.read()
    limit = int(sys.argv[1]) if sys.argv[1:] else 100
    exit(42 if re.fullmatch(rb"[0-9]+\\n", text) and int(text) <= limit else 43)
"""
OWN_TESTS = {
    "invalid_input/large.in": "101\n",
    "invalid_input/no_newline.in": "5",
    "invalid_input/strict/test_group.yaml": "input_validator_args: ['3']",
    "invalid_input/strict/four.in": "4\n",
    "invalid_input/fine.in": "5\n",
    **{
        f"{name}.{suffix}": text
        for name, test_input, output in [
            ("invalid_output/wrong", "1\n", "3\n"),
            ("invalid_output/fine", "1\n", "2\n"),
            ("valid_output/right", "1\n", " 2"),
            ("valid_output/wrong", "1\n", "3\n"),
            ("valid_output/large", "101\n", "2\n"),
        ]
        for suffix, text in [("in", test_input), ("ans", "2\n"), ("out", output)]
    },
}
COMPARING = "import sys\nexit(42 + (sys.stdin.read().split() != open(sys.argv[2]).read().split()))"


@pytest.mark.parametrize("checker", [None, COMPARING], ids=["default", "own"])
def test_verify_runs_the_validators_own_tests(package, cli, submit, checker):
    files = {f"data/{name}": text for name, text in OWN_TESTS.items()}
    files |= {"input_validators/v.py": VALIDATOR, "output_validator/v.py": checker}
    folder = package(MODERN, files)
    (found,) = cli("verify", folder, "--json").json["problems"]
    assert {it["file"].partition("/data/")[2] for it in found["findings"]} == {
        "invalid_input/fine.in",
        "invalid_output/fine.out",
        "valid_output/wrong.out",
        "valid_output/large.in",
    }
    assert len(submit(folder, DOUBLE).tests) == 3


def test_a_grammar_that_is_not_run_may_be_what_refuses_an_input(package, cli):
    files = {"input_validators/v.ctd": "", "data/invalid_input/a.in": "5\n"}
    (found,) = cli("verify", package(MODERN, files), "--json").json["problems"]
    assert not found["findings"] and "refuses invalid_input/a" in " ".join(found["notes"])


def test_an_input_validator_starts_among_the_tests_files(package, cli):
    files = {
        "input_validators/v.py": "exit(42 + (open('more/' + input()).read() != 'yes'))",
        "data/secret/1.files/more/1": "yes",
        "data/secret/2.files/more/2": "no",
    }
    cases = {"secret/1": ("1\n", "2\n"), "secret/2": ("2\n", "4\n")}
    (found,) = cli("verify", package(MODERN, files, cases), "--json").json["problems"]
    assert [it["file"].partition("/data/")[2] for it in found["findings"]] == ["secret/2.in"]


def test_python_with_numpy_is_python(package, cli, submit):
    files = {
        "include/python3numpy/factor.py": "FACTOR = 2",
        "include/python3/factor.py": "FACTOR = 3",
        "submissions/submissions.yaml": "accepted/*: {language: python3numpy}",
    }
    folder = package(MODERN + "languages: [python3numpy]", files)
    code = "import numpy, factor\nprint(numpy.int64(input()) * factor.FACTOR)"
    assert submit(folder, code).verdict == "AC"
    (found,) = cli("verify", folder, "--json").json["problems"]
    assert [row["verdict"] for row in found["solutions"]] == ["AC"]


@pytest.mark.needs("g++")
@pytest.mark.parametrize("needed", ["> 202002L", "<= 202002L"], ids=["C++23", "C++20"])
def test_a_packages_programs_get_the_standard_that_they_need(package, cli, needed):
    start = f"static_assert(__cplusplus {needed});\n"
    files = {
        "output_validator/v.cpp": start + "int main() { return 42; }",
        "submissions/accepted/a.cpp": start + "int main() {}",
    }
    (found,) = cli("verify", package(MODERN, files), "--json").json["problems"]
    assert [row["verdict"] for row in found["solutions"]] == ["AC", "AC"]
