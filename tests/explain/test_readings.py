"""The readers of outputs and sources, which need no program to be run."""

import random
from pathlib import Path

import pytest

from judge.core import problem as model
from judge.core import report
from judge.core.definition import Comparison, Definition
from judge.core.verdict import Verdict
from judge.explain.reading.readers import slips_in
from judge.explain.reading.scene import FailedRun, Scene, Standing, undone


def scene_of(runs, text="", language="python", tolerance=None, is_secret=False):
    """Each run is an input, the right output and the wrong one."""
    definition = Definition("Title", "", checker=Comparison(tolerance))
    problem = model.Problem("p", Path(), definition, model.Group("", 0, ()))
    result = report.TestResult("t", "g", Verdict.WA, 0, 0)
    failures = tuple(
        FailedRun(
            model.Test("t", "g", given, right), report.Run(result, given, right, got, ""), is_secret
        )
        for given, right, got in runs
    )
    return Scene(text, language, problem, failures, ())


def proven(scene):
    return [slip.cause for slip in slips_in(scene) if slip.standing is Standing.PROVEN]


def numbers(wrong, values=(3, 10, 24)):
    return [(f"{it} 0", str(it), str(wrong(it))) for it in values]


@pytest.mark.parametrize(
    ("runs", "kind", "words"),
    [
        ([("", "2147483648", "-2147483648")], "overflow", "32 bits"),
        ([("", str(2**64 + 5), "5")], "overflow", "64 bits"),
        ([("", "3", "1000000010")], "modulus", "1,000,000,007"),
        ([("", "1000000004", "-3")], "modulus", "negative"),
        ([("", str(10**18 + 1), str(10**18))], "precision", "floating-point"),
        (numbers(lambda it: 2 * it), "factor", "2 times"),
        (numbers(lambda it: -it), "factor", "sign"),
        (numbers(lambda it: it * it), "factor", "square root"),
        (numbers(lambda it: it - 1), "offset", "too small by 1"),
        ([("a", "1 2\n3 4", "1 3\n2 4"), ("b", "5 6\n7 8", "5 7\n6 8")], "order", "Transpose"),
        ([("2 a b", "1\n2", "1"), ("3 a b c", "4\n5\n6", "4")], "cases", "first case"),
        ([("2 3", "1 2 3", "7 7"), ("4 1", "5", "6 6 6 6")], "shape", "axis"),
        ([("", "01:00", "1:0")], "format", "leading zeros"),
        ([("", "1 2 3", "123")], "format", "runs together"),
    ],
)
def test_outputs_are_read_together(runs, kind, words):
    assert any(it.kind == kind and words in it.message for it in proven(scene_of(runs)))


def test_unrelated_outputs_get_silence():
    rng = random.Random(0)
    for _ in range(200):
        runs = [(str(place), *(str(rng.randint(1, 999)) for _ in "ab")) for place in range(4)]
        assert proven(scene_of(runs)) == []


def test_an_amount_from_hidden_tests_is_not_told():
    (cause,) = proven(scene_of(numbers(lambda it: it + 777), is_secret=True))
    assert cause.kind == "offset" and "777" not in cause.message


def test_a_wrong_word_that_is_the_whole_answer_is_no_prompt():
    assert proven(scene_of([("1", "5", "impossible")], "print('impossible')")) == []


def test_a_ceiling_and_a_rounding_are_traced_to_their_lines():
    (cause,) = proven(scene_of([("", "5000000000", "1000000000")], "// 1e9\nll best = 1e9;", "cpp"))
    assert (cause.kind, cause.line) == ("infinity", 2)
    rounded = scene_of([("", "0.123456789", "0.12")], "x = 1\nprint(f'{x:.2f}')", tolerance=1e-6)
    assert (proven(rounded)[0].kind, proven(rounded)[0].line) == ("digits", 2)


def test_widening_an_integer_widens_its_formats():
    text = 'int main() {\n  int a;\n  int n = 1;\n  scanf("%d %d", &n, &a);\n}'
    slips = slips_in(scene_of([("3000000000", "1", "2")], text, "c"))
    slip = next(it for it in slips if (it.cause.kind, it.cause.line) == ("overflow", 2))
    assert undone(text, [slip]) == text.replace("int a", "long long a").replace('%d"', '%lld"')


@pytest.mark.parametrize("language", ["python", "c", "cpp", "java"])
def test_any_text_can_be_read(language):
    pieces = [
        *(
            "print(",
            "printf(",
            "scanf(",
            "cout <<",
            "int ",
            "float ",
            "main",
            "return ",
            "1e9",
            "%d",
        ),
        *(
            "(",
            ")",
            "{",
            "}",
            "[",
            "]",
            ";",
            ",",
            '"',
            "'",
            "\\",
            "/",
            "*",
            "\n",
            " ",
            "é",
            "x",
            "=",
        ),
    ]
    outputs = ["", "1", "x: 1", "1e999", "9" * 5000, "nan", "[1]", "\0", "0.5", "-0", "3000000000"]
    rng = random.Random(language)
    for _ in range(300):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 30)))
        runs = [tuple(rng.choices(outputs, k=3)) for _ in range(rng.randint(1, 4))]
        scene = scene_of(runs, text, language, rng.choice([None, 1e-6]))
        for slip in slips_in(scene):
            assert 1 <= (slip.cause.line or 1) <= text.count("\n") + 1
