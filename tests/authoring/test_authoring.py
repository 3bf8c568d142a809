import random

import pytest

from judge.authoring.verify.verify import verify
from judge.kit import InvalidInput, Lines, draw, join_lines

SETTINGS = """
limits: {time: 1}
samples: [{input: 21, output: 42}]
groups:
  - {name: small, tests: [{generator: number, args: {top: 9999}, count: 3}]}
  - {name: large, tests: [{input: 1000000}]}
stress: {generator: number, args: {top: 9}}
solutions:
  - {file: reference.py}
  - {file: other.py}
  - {file: wrong.py, expect: WA, groups: {small: AC, large: WA}}
"""
FILES = {
    "generators.py": "def number(rng, top):\n    return f'{rng.randint(1, top)}'",
    "validator.py": "def validate(lines):\n    lines.integer(1, 10**6)",
    "solutions/reference.py": "print(2 * int(input()))",
    "solutions/other.py": "print(int(input()) << 1)",
    "solutions/wrong.py": "print(2 * int(input()) % 65536)",
}


def burning(seconds):
    return f"""
        import time
        n = int(input())
        while n == 10**6 and time.process_time() < {seconds}: pass
        print(2 * n)
    """


def checker(body):
    return {"checker.py": f"def check(test, output, answer):\n    {body}"}


SLOW = ("{file: other.py}", "{file: other.py, expect: TLE}")
FAULTS = [
    (("limits", "limts"), {}, "problem.yaml:3", "Did you mean 'limits'?"),
    (("limits:", "input: |\n  Fine.\n  $\\fracc{1}{2}$\nlimits:"), {}, "problem.yaml:5", "\\fracc"),
    (("limits:", "hints: ['$x^$']\nlimits:"), {}, "problem.yaml:3", "does not render"),
    (("limits:", "input: '![a](figures/a.png)'\nlimits:"), {}, "problem.yaml:3", "is missing"),
    (("limits:", "input: '![a](../../a.png)'\nlimits:"), {}, "problem.yaml:3", "is outside"),
    (("output: 42", "output: 43"), {}, "problem.yaml:10", "disagrees with the sample's output"),
    (("input: 21,", "input: 021,"), {}, "problem.yaml:4", "'021' is not a plain integer"),
    (
        ("{input: 1000000}", "{input: 1000000}, {input: 0}"),
        {},
        "problem.yaml:7",
        "0 is not between",
    ),
    (("top: 9}", "top: 99999999}"), {}, "problem.yaml:8", "is not valid"),
    (
        ("{input: 1000000}", "{input: 1000000}, {input: 21}"),
        {},
        "problem.yaml:7",
        "same input as sample-1",
    ),
    (("other.py}", "other.py, expect: WA}"), {}, "problem.yaml:11", "Add a test that catches it"),
    (
        ("small: AC", "small: WA"),
        {},
        "problem.yaml:12",
        "should get WA in group small, but gets AC",
    ),
    (("small: AC", "smal: AC"), {}, "problem.yaml:12", "Did you mean 'small'?"),
    (("other.py", "gone.py"), {}, "problem.yaml:11", "There is no file"),
    (None, {"solutions/other.py": "("}, "problem.yaml:11", "SyntaxError"),
    (
        None,
        {"solutions/other.py": "n = int(input())\nprint(2 * n + (n == 7))"},
        "problem.yaml:11",
        "add this input as a test:\n7",
    ),
    (
        None,
        {"solutions/other.py": burning(0.6)},
        "problem.yaml:11",
        "over half the limit of 1 s. Set limits.time to 2,",
    ),
    (None, {"solutions/other.py": burning(1.4)}, "problem.yaml:11", "Set limits.time to 4,"),
    (SLOW, {"solutions/other.py": burning(1.1)}, "problem.yaml:11", "too slow only just"),
    (SLOW, {"solutions/other.py": burning(0.7)}, "problem.yaml:11", "set limits.time to 0.3"),
    (
        None,
        {"solutions/reference.py": "n = int(input())\nprint(2 * n + 0 // (n - 10**6))"},
        "reference.py:2",
        "ZeroDivisionError",
    ),
    (
        None,
        {
            "generators.py": "import random\ndef number(rng, top): return str(random.randint(1, top))"
        },
        "generators.py:2",
        "another input each time",
    ),
    (
        None,
        {
            "generators.py": "import time\ndef number(rng, top): return str(rng.randint(1, top) + int(time.time() < 0))"
        },
        "generators.py:1",
        "uses the clock",
    ),
    (
        None,
        {
            "generators.py": "def number(rng, top): return str(rng.randint(1, top)) + ''.join({'0', '1'})[0]"
        },
        "generators.py:1",
        "sort a set",
    ),
    (
        None,
        checker("output.reject('No.')"),
        "checker.py",
        "rejects the answer of test sample-1. No.",
    ),
    (
        None,
        checker("output.at_end() or output.integer(*answer.integers(1) * 2)"),
        "checker.py",
        "accepts an empty output",
    ),
    (
        None,
        checker(
            "is_right = output.word() == answer.word()\n    output.at_end() or output.line()\n    return is_right"
        ),
        "checker.py",
        "with a value added",
    ),
    (
        None,
        checker("return not abs(float(output.word()) - answer.real()) > 1e-6"),
        "checker.py",
        "accepts nan",
    ),
    (
        None,
        checker("return int(output.word()) == answer.integer()"),
        "checker.py:2",
        "crashes when given junk",
    ),
]


@pytest.mark.parametrize(("edit", "files", "place", "said"), FAULTS, ids=[f[3] for f in FAULTS])
def test_each_fault_is_reported_with_its_place(problem, edit, files, place, said):
    findings = verify(problem(SETTINGS.replace(*edit or ("", "")), [], FILES | files)).findings
    assert any(f"/{place}: " in str(it) and said in str(it) for it in findings), findings


def test_a_sound_problem_gets_a_table(problem, cli):
    done = cli("verify", problem(SETTINGS, [], FILES))
    assert done.returncode == 0 and done.stdout.startswith("p: sound (5 tests, 1 s limit)\n")
    rows = [line.split()[:5] for line in done.stdout.splitlines()[1:]]
    assert rows[0] == ["expect", "samples", "small", "large", "time"]
    assert rows[3] == ["wrong.py", "WA", "AC", "AC", "WA"]


def test_a_checker_that_ignores_the_end_is_reported(problem):
    lenient = checker("return output.line().split()[0] == answer.word()")
    findings = verify(problem(tests=[("1", "2 3")], files=lenient)).findings
    assert [finding.message[:35] for finding in findings if "its end" in finding.message] == [
        "accepts the answer without its end "
    ]


def test_a_stray_space_is_reported_even_without_a_validator(problem):
    (finding,) = verify(problem(tests=[("cat \n", "3")])).findings
    assert "1.in: test 1 has a space at the end of a line" in str(finding)


def test_an_interactor_that_trusts_the_program_is_reported(problem):
    interactor = "def interact(test, program):\n    int(program.receive().line())"
    findings = verify(problem(files={"interactor.py": interactor})).findings
    assert any("gives JE, not WA, to a program that prints junk" in str(it) for it in findings)


def test_one_run_reports_everything(problem, cli):
    settings = SETTINGS.replace("output: 42", "output: 43").replace("small: AC", "small: RE")
    problem(settings + "tgas: [a]\ninput: $\\oops$\n", [("0", "0")], FILES)
    problem(name="fine")
    problem(name="hopeless", files={"problem.yaml": "a: b: c"})
    done = cli("verify", "--json")
    assert done.returncode == 1 and done.json["sound"] is False
    fine, hopeless, broken = (entry["findings"] for entry in done.json["problems"])
    assert (len(fine), len(hopeless)) == (0, 1)
    assert {"file", "line", "message"} == broken[0].keys()
    said = " ".join(finding["message"] for finding in broken)
    for part in "'tags'", "\\oops", "0 is not between", "sample's output":
        assert part in said


@pytest.mark.parametrize("kind", ["exact", "tolerance", "checker", "interactive"])
def test_a_new_problem_is_sound_as_it_stands(cli, tmp_path, kind):
    assert cli("new", "my_problem", "--kind", kind).returncode == 0
    assert cli("verify").stdout.startswith("my_problem: sound")
    reference = tmp_path / "problems/my_problem/solutions/reference.py"
    assert cli("submit", "my_problem", reference).returncode == 0
    assert cli("show", "my_problem").stdout.startswith("My Problem")


@pytest.mark.parametrize(
    ("name", "said"), [("p", "exists already"), ("../Two Sum", "as in two_sum")]
)
def test_new_refuses_to_overwrite_or_escape(problem, cli, name, said):
    before = (problem() / "problem.yaml").read_text()
    done = cli("new", name)
    assert done.returncode == 2 and said in done.stderr
    assert (problem() / "problem.yaml").read_text() == before


def test_data_writes_every_test_and_keeps_other_files(problem, cli, write):
    folder, out = problem(SETTINGS, [], FILES), write("out/notes.txt", "mine").parent
    assert cli("data", "p", "--out", out).returncode == 0
    pairs = {f.stem: (f.read_text(), f.with_suffix(".ans").read_text()) for f in out.glob("*.in")}
    assert sorted(pairs) == ["large-1", "sample-1", "small-1", "small-2", "small-3"]
    assert all(answer == f"{2 * int(text)}\n" for text, answer in pairs.values())
    assert (out / "notes.txt").read_text() == "mine"
    assert cli("data", "p", "--out", folder / "tests").returncode == 2


def test_what_is_drawn_passes_the_matching_validator():
    rng = random.Random(3)
    for _ in range(200):
        n, reach = rng.randint(1, 12), rng.choice([None, 1, 2])
        parts = draw.tree(rng, n, 1, reach), draw.binary_tree(rng, n, reach)
        table, row = draw.matrix(rng, 2, n, -1, 1, decimals=6), draw.integers(rng, n, -5, 5)
        lines = Lines(join_lines(*parts[0], *parts[1], *table, row))
        assert (lines.tree(n, 1), lines.binary_tree(n)) == parts
        assert (lines.matrix(2, n, -1, 1), lines.integers(n, -5, 5)) == (table, row)
        lines.end()


@pytest.mark.parametrize(
    ("text", "read", "said"),
    [
        ("1  2\n", lambda lines: lines.integers(2, 0, 9), "stray space"),
        ("1 2 \n", lambda lines: lines.integers(2, 0, 9), "stray space"),
        ("-0\n", lambda lines: lines.integer(0, 9), "not a plain integer"),
        ("nan\n", lambda lines: lines.real(0, 9), "not a plain decimal"),
        ("1\n", lambda lines: lines.matrix(2, 1, 0, 9), "too early"),
        ("1\n\n", lambda lines: (lines.line(), lines.end()), "line 2: the input should have ended"),
        ("0 1\n1 0\n", lambda lines: lines.tree(3), "not a tree"),
        ("-1 -1\n2 -1\n1 -1\n", lambda lines: lines.binary_tree(3), "not a tree"),
        ("1 1\n-1 -1\n", lambda lines: lines.binary_tree(2), "exactly once"),
    ],
)
def test_validators_are_strict(text, read, said):
    with pytest.raises(InvalidInput, match=said):
        read(Lines(text))
