import random
import re

import pytest

from judge.core.compare import first_difference, first_line_spaced_differently
from judge.problem.icpc.flags import rules_from
from judge.storage.streams import sealed_stream


def accepts(flags, answer, output):
    rules = rules_from(flags.split())
    with sealed_stream([answer]) as left, sealed_stream([output]) as right:
        if first_difference(left, right, rules):
            return False
        return not (rules.same_spaces and first_line_spaced_differently(left, right))


@pytest.mark.parametrize(
    ("flags", "answer", "output", "is_accepted"),
    [
        ("", "YES\n", "yes", True),
        ("", "É\n", "é", False),
        ("", "1\n", "1.0", False),
        ("", "1 2\n", "\v1\f\r\n2  ", True),
        ("", "1 2\n", "1 2 3", False),
        ("case_sensitive", "YES\n", "yes", False),
        ("space_change_sensitive", "a b\n", "A b\n", True),
        ("space_change_sensitive", "a b\n", "a b", False),
        ("space_change_sensitive", "a b\n", "a  b\n", False),
        ("space_change_sensitive", "a b\n", " a b\n", False),
        ("space_change_sensitive", "a b\n", "a b\n\n", False),
        ("space_change_sensitive float_tolerance 0.1", "1 2\n", "1.00 2.0\n", True),
        ("float_tolerance 1e-6", "5000000\n", "5000001", True),
        ("float_absolute_tolerance 1e-6", "5000000\n", "5000001", False),
        ("float_relative_tolerance 1e-6", "0\n", "1e-9", False),
        ("float_relative_tolerance 1e-6 float_absolute_tolerance 1e-6", "0\n", "1e-9", True),
        ("float_absolute_tolerance 0.1", "0.3\n", "0.4", False),
        ("float_absolute_tolerance 0.5", "1\n", "1.5", True),
        ("float_tolerance 0", "1\n", "+1.e0", True),
        ("float_tolerance 1 float_tolerance 0", "1\n", "1.5", False),
        ("float_tolerance 1e-6", "10\n", "1_0", False),
        ("float_tolerance 1e-6", "1\n", "nan", False),
        ("float_tolerance 1e-6", "inf\n", "INF", True),
        ("float_tolerance 1e-6", "1e999\n", "2e999", False),
    ],
)
def test_flags(flags, answer, output, is_accepted):
    assert accepts(flags, answer.encode(), output.encode()) is is_accepted


def plainly(flags, answer, output):
    def matches(expected, got):
        number = rb"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"
        if "float_tolerance" in flags and re.fullmatch(number, expected):
            error = abs(float(got) - float(expected)) if re.fullmatch(number, got) else None
            return error is not None and error <= 0.25 * max(1, abs(float(expected)))
        return expected == got if "case_sensitive" in flags else expected.lower() == got.lower()

    if "space_change" in flags and re.split(rb"\S+", answer) != re.split(rb"\S+", output):
        return False
    wanted, printed = answer.split(), output.split()
    return len(wanted) == len(printed) and all(map(matches, wanted, printed))


def test_it_agrees_with_the_rules_written_plainly():
    rng, seen = random.Random(6), set()
    tokens, spaces = b"1 1.0 1.25 2 8 10 a A .5 nan -0 0".split(), [b" ", b"\n", b"\r\n", b"  "]
    options = ["case_sensitive", "space_change_sensitive", "float_tolerance 0.25"]
    for _ in range(3000):
        flags = " ".join(rng.sample(options, rng.randint(0, 3)))
        pieces = [rng.choice(kind) for _ in range(rng.randint(1, 4)) for kind in (tokens, spaces)]
        changed, place = list(pieces), rng.randrange(len(pieces))
        changed[place] = rng.choice([*(spaces if place % 2 else tokens), b""])
        answer, output = b"".join(pieces), b"".join(changed)
        seen.add(expected := plainly(flags, answer, output))
        assert accepts(flags, answer, output) is expected, (flags, answer, output)
    assert seen == {True, False}


@pytest.mark.parametrize("flags", ["float_tolerance", "float_tolerance x", "case_insensitive"])
def test_a_bad_flag_is_the_packages_fault(package, cli, write, flags):
    done = cli("submit", package(f"validator_flags: {flags}"), write("a.py", "print(1)"))
    assert done.returncode == 3
    assert "problem.yaml" in done.stderr and flags.split()[0] in done.stderr


def test_a_groups_flags_follow_the_problems(package, submit):
    files = {"data/secret/testdata.yaml": "output_validator_flags: float_tolerance 0.5"}
    folder = package("validator_flags: float_tolerance 1e-9", files)
    report = submit(folder, "x = int(input())\nprint(2 * x + (x > 1))")
    assert report.verdict == "AC"
    assert submit(folder, "print(2 * int(input()) + 0.01)").first_failure.name == "sample/1"
