"""Edits are pure functions of a program's text."""

import ast
import random
import re
import subprocess
from pathlib import Path

import pytest

from judge.explain.edits import c, python
from judge.explain.edits.c.switching import switched
from judge.explain.edits.edit import Clues, Kind, applied, twins
from judge.explain.mending.variation import varied

BANK = Path(__file__).parents[2] / "problems"
LOOP = "def f(xs):\n    for x in xs:\n        if x:\n            return 1\n"


def edited(edits, text):
    return {applied(text, edit.replacements): edit for edit in edits}


def in_main(body):
    return f"#include <stdio.h>\nint main() {{\n    int a, b;\n    {body}\n}}\n"


@pytest.mark.parametrize(
    ("wrong", "right", "kind"),
    [
        ("x = a  <b  # é\n", "x = a  <=b  # é\n", Kind.COMPARISON),
        ("x = 'é' + (a # <\n < b)\n", "x = 'é' + (a # <\n <= b)\n", Kind.COMPARISON),
        ("n = 1\ny = 2 * n\n", "n = 1\ny = 2 * (n + 1)\n", Kind.OFF_BY_ONE),
        ("y = a / 2 * b\n", "y = a / (2 * b)\n", Kind.GROUPING),
        ("t = [[0] * n] * m\n", "t = [[0] * n for _ in range(m)]\n", Kind.SHARING),
        ("y = min(a, b)\n", "y = max(a, b)\n", Kind.CALL),
        ("y = xs.sort()\n", "y = sorted(xs)\n", Kind.CALL),
        ("y = sqrt(2)\n", "from math import sqrt\ny = sqrt(2)\n", Kind.IMPORT),
        ("total = 0\nprint(totl, totl)", "total = 0\nprint(total, total)", Kind.VARIABLE),
        ("def f(x):\r\n\tprint(x)\r\n", "def f(x):\r\n\treturn x\r\n", Kind.RETURN),
        ("for x in y:\r\n\ta(x)\r\n\tb()\r\n", "for x in y:\r\n\ta(x)\r\nb()\r\n", Kind.NESTING),
        (LOOP + "        else:\n            return 0\n", LOOP + "    return 0\n", Kind.NESTING),
    ],
)
def test_a_python_edit_changes_nothing_else(wrong, right, kind):
    assert edited(python.edits_of(wrong), wrong)[right].kind is kind


@pytest.mark.parametrize(
    ("wrong", "right", "kind"),
    [
        ("/* é */ if (a<b) a++;", "/* é */ if (a<=b) a++;", Kind.COMPARISON),
        ("if (a = b) a++;", "if (a == b) a++;", Kind.COMPARISON),
        ("if (0 < a < 9) a++;", "if (0 < a && a < 9) a++;", Kind.CONDITION),
        ('scanf("%d", a);', 'scanf("%d", &a);', Kind.FORMAT),
        ("while (a--); b++;", "while (a--) b++;", Kind.REMOVAL),
        ("if (a) a++; b++;", "if (a) { a++; b++; } ", Kind.NESTING),
        ("int s; s += a;", "int s = 0; s += a;", Kind.INITIAL_VALUE),
        ('int n; printf("%3d", n);', 'long long n; printf("%3lld", n);', Kind.TYPE),
    ],
)
def test_a_c_edit_changes_nothing_else(wrong, right, kind):
    found = edited(c.edits_of(in_main(wrong)), in_main(wrong))
    (edit,) = (it for text, it in found.items() if text.split() == in_main(right).split())
    assert (edit.kind, edit.line) == (kind, 4)


def test_a_copied_slip_is_undone_everywhere_at_once():
    text = "x = a < b\ny = c < d\n"
    assert "x = a <= b\ny = c <= d\n" in edited(twins(text, python.edits_of(text)), text)


def test_the_reference_lends_a_condition_in_the_learners_own_names():
    text = "def f(word):\n    if word[0] == 'a':\n        return 1\n"
    clues = Clues("def f(s):\n    if s[0] in 'aeiou':\n        return 1\n")
    assert text.replace("== 'a'", "in 'aeiou'") in edited(python.edits_of(text, clues), text)


def test_the_reference_never_stands_in_for_the_learners_result():
    text = "def f(xs):\n    total = 1\n    for x in xs:\n        total += x\n    return total\n"
    found = edited(python.edits_of(text, Clues("def f(v):\n    return sum(v)\n")), text)
    assert not any("return sum(xs)" in it for it in found)


def test_wording_is_taken_from_an_expected_output_but_never_a_number():
    text = 'print("Sum-", 41)\n'
    found = edited(python.edits_of(text, Clues("", (("Sum- 41\n", "Total: 977\n"),))), text)
    assert 'print("Total:", 41)\n' in found
    assert not any("977" in it for it in found)


def test_edits_of_the_banks_references_are_orderly_and_nearly_all_python():
    rng, broken = random.Random(1), []
    for path in sorted(BANK.glob("*/solutions/reference.py")):
        text = path.read_text("utf-8")
        for edit in rng.sample(python.edits_of(text), 10):
            ends = [it for start, end, _ in edit.replacements for it in (start, end)]
            assert ends == sorted(ends) and 1 <= edit.line <= text.count("\n")
            try:
                ast.parse(applied(text, edit.replacements))
                broken.append(False)
            except SyntaxError:
                broken.append(True)
    assert sum(broken) < 0.03 * len(broken)


def test_half_a_program_raises_nothing():
    text = in_main('for (a = 0; a < 3; a++) if (a % 2) printf("%d", a ? a : b); else b = -a;')
    for cut in range(0, len(text), 3):
        for half in text[:cut], text[cut:]:
            assert all(it.line >= 1 for it in c.edits_of(half, Clues(text), is_cpp=cut % 2 == 0))
    assert python.edits_of("def f(:\n") == []


@pytest.mark.needs("gcc")
def test_one_binary_does_what_each_edited_program_does(tmp_path):
    text = in_main(
        "int s = 2;\n    b = 1;\n    for (a = 0; a < 4; a++)\n        if (a % 2 == 0) s += a;\n"
        '        else b *= 3;\n    printf("%d %d", s, b);'
    )

    def built(source, name):
        (tmp_path / "p.c").write_text(source)
        subprocess.run(["gcc", "-w", "p.c", "-o", name], cwd=tmp_path, check=True)
        return tmp_path / name

    edits = [it for it in c.edits_of(text) if it.kind is not Kind.TYPE]
    edits = [it for it in edits if not re.search("break|continue", str(it.replacements))]
    whole = switched(text, edits, is_cpp=False, room=10**6)
    binary, outputs = built(whole.text, "whole"), set()
    for index in random.Random(2).sample(sorted(whole.choices), 12):
        run = subprocess.run([binary, "1000", "0", *whole.choices[index]], capture_output=True)
        if run.returncode == 0:
            alone = built(applied(text, edits[index].replacements), "alone")
            assert subprocess.run([alone], capture_output=True).stdout == run.stdout
            outputs.add(run.stdout)
    assert len(outputs) > 4


def test_varied_inputs_keep_their_count_range_and_order():
    found = varied(["3\n1 5 9\n", "4\n-2 0 7 8\n"], 30, "seed")
    assert len(found) > 15
    for text in found:
        count, *values = map(int, text.split())
        assert (
            count == len(values) and values == sorted(values) and -2 <= values[0] <= values[-1] <= 9
        )
