import io
import random

import pytest

from judge.core.checking import Right, are_alike, compare_output, rules_for
from judge.core.definition import Comparison, Layout
from judge.entries.standalone import first_mismatch

EXACT = Comparison(layout=Layout.EXACT)
PYRAMID = " *\n***\n"


def compared(answer, output, settings=EXACT):
    streams = io.BytesIO(answer.encode()), io.BytesIO(output.encode())
    return compare_output(*streams, rules_for(settings))


def test_only_trailing_whitespace_is_free():
    def trimmed(text):
        return [line.rstrip() for line in text.rstrip().split("\n")]

    rng = random.Random(1)
    pieces = ["a", "b", " ", " ", "\n", "\r\n", "\t"]
    accepted = 0
    for _ in range(5000):
        answer = rng.choices(pieces, k=rng.randrange(8))
        output = list(answer)
        place = rng.randint(0, len(output))
        output[place : place + rng.randrange(2)] = rng.choices(pieces, k=rng.randrange(3))
        answer, output = "".join(answer), "".join(output)
        is_right = trimmed(answer) == trimmed(output)
        assert isinstance(compared(answer, output), Right) == is_right, (answer, output)
        exported = first_mismatch(answer.encode(), output.encode(), rules_for(EXACT))
        assert (exported is None) == is_right
        accepted += is_right
    assert 1000 < accepted < 4000


@pytest.mark.parametrize(
    ("output", "said"),
    [
        ("*\n***\n", "Line 1, column 1: the layout differs. Expected 1 space, got no space."),
        (" *\n* * *\n", "the line should be '***', and yours is '*·*·*'"),
        ("\t*\n***\n", "got a tab"),
        (" *\n\n***\n", "Line 2, column 1: the layout differs. Expected no space, got an empty"),
        (" #\n ***\n", "Line 1, value 1: expected '*', got '#'"),
        (" *\n", "The output ends early"),
    ],
)
def test_the_first_fault_is_named(output, said):
    assert said in compared(PYRAMID, output).message


def test_tolerance_and_case_stay_free():
    settings = Comparison(tolerance=0.1, ignore_case=True, layout=Layout.EXACT)
    assert compared("A  1.0\n", "a  1.01\n", settings) == Right()
    assert compared("A  1.0\n", "a 1.01\n", settings) != Right()


def test_known_mistakes_differ_by_layout():
    assert not are_alike("*\n***\n", "  *\n ***\n", EXACT)
    assert are_alike("*\n***\n", "* \n***", EXACT)


@pytest.mark.confined
def test_a_drawing_is_judged_alike_as_a_package(problem, submit, cli, tmp_path):
    folder = problem("checker: {layout: exact}", [("2\n", PYRAMID.encode())])
    assert "Spaces and line breaks count" in cli("show", "p").stdout
    assert submit(folder, "print('  *\\n***')").first_failure.failure.output.lines[0] == "··*"
    cli("export", "p", "--out", "out")
    for judged in folder, tmp_path / "out/p":
        assert submit(judged, "print(' * \\n***\\n')").verdict == "AC"
        assert submit(judged, "print('*\\n***')").verdict == "WA"


def test_a_returned_drawing(problem, submit):
    settings = "checker: {layout: exact}\nfunction: def draw(n)"
    folder = problem(settings, [("2\n", repr(PYRAMID))])
    assert submit(folder, "def draw(n): return ' * \\n***'").verdict == "AC"
    assert "Expected 1 space" in submit(folder, "def draw(n): return '*\\n***'").message


def test_yaml_that_loses_a_drawing_says_how_to_write_it(problem, cli):
    problem("samples:\n  - input: 3\n    output: |\n        *\n       ***\n      *****\n")
    assert "write |2" in cli("show", "p").stderr
