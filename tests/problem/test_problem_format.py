import json
import random
from pathlib import Path

import pytest
import yaml

from judge.core import streams
from judge.errors import ProblemError
from judge.problem.loader import load_problem
from judge.storage import locations

ECHO_BYTES = "import sys; print(sys.stdin.buffer.read().hex())"
REFERENCE = {"solutions/reference.py": "print(input())"}


def test_scalars_are_read_as_typed(problem):
    settings = """
        checker: {tolerance: 1e-6}
        tags: [NO, 010, 1.10, 1:30, null, ~]
        samples: [{input: 010, output: NO}, {input: 1:30, output: 1.10}]
        limits: {time: .5, memory: 064}
    """
    definition = load_problem(problem(settings)).definition
    assert definition.checker.tolerance == 1e-6
    assert definition.tags == ["NO", "010", "1.10", "1:30", "null", "~"]
    assert [(s.input, s.output) for s in definition.samples] == [("010", "NO"), ("1:30", "1.10")]
    assert (definition.limits.time, definition.limits.memory) == (0.5, 64)


def test_generator_arguments_are_read_as_typed(problem, cli, tmp_path):
    settings = """
        groups:
          - name: g
            tests:
              - generator: show
                args: {a: 1e-6, b: NO, c: 010, d: 1:30, e: "7", f: [1, 2.5, true], text: 1.10}
        solutions: [{file: reference.py}]
    """
    generators = "def show(rng, text: str, **args): return repr([*args.values(), text])"
    cli("data", problem(settings, [], {"generators.py": generators, **REFERENCE}), "--out", "out")
    shown = (tmp_path / "out/g-1.in").read_text()
    assert shown == "[1e-06, 'NO', '010', '1:30', '7', [1, 2.5, True], '1.10']\n"


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: b"\xef\xbb\xbf" + text,
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: text.replace(b"\n", b"\r"),
        lambda text: text.rstrip(),
        lambda text: b"\n---\n" + text.replace(b"title", b"Title").replace(b"easy", b"Easy"),
    ],
)
def test_yaml_as_people_save_it(problem, resave):
    folder = problem("samples:\n  - input: |\n      1\n      2\n    output: é\ndifficulty: easy\n")
    clean = load_problem(folder).definition
    (folder / "problem.yaml").write_bytes(resave((folder / "problem.yaml").read_bytes()))
    assert load_problem(folder).definition == clean


@pytest.mark.parametrize("chunk_bytes", [3, 4, 5, 4096])
@pytest.mark.parametrize(
    "saved", [b"\xef\xbb\xbfa b\n\nc\n", b"a b\r\n\r\nc\r\n", b"a b\r\rc\r", b"a b\n\nc"]
)
def test_test_files_as_people_save_them(problem, submit, monkeypatch, saved, chunk_bytes):
    monkeypatch.setattr(streams, "CHUNK_BYTES", chunk_bytes)
    answer = b"\xef\xbb\xbf" + b"a b\n\nc\n".hex().encode() + b"\r\n"
    assert submit(problem(tests=[(saved, answer)]), ECHO_BYTES).verdict == "AC"


def test_test_files_are_found_in_any_case_and_in_natural_order(problem):
    names = [
        "10.in",
        "10.ans",
        "2.IN",
        "2.Ans",
        "edge/a.in",
        "edge/A.ans",
        "._2.in",
        "__MACOSX/x.in",
        "notes.md",
    ]
    loaded = load_problem(problem(tests=[], files={f"tests/{name}": "1" for name in names}))
    assert [test.name for test in loaded.tests] == ["2", "10", "edge-a"]
    assert [(group.name, group.points) for group in loaded.groups] == [("tests", 100)]


def test_the_reference_answers_inputs_that_lack_an_answer(problem, submit):
    folder = problem("solutions: [{file: reference.py}]", [], {"tests/a.in": "5", **REFERENCE})
    assert [submit(folder, f"print({n})").verdict for n in (5, 6)] == ["AC", "WA"]


def test_an_out_file_is_the_answer_and_file_names_have_no_case(problem, submit):
    files = {"Tests/a.in": "5", "Tests/a.out": "6", **REFERENCE}
    assert (
        submit(problem("solutions: [{file: reference.py}]", [], files), "print(6)").verdict == "AC"
    )
    files = {"Checker.py": "def check(test, output, answer): output.word()"}
    assert submit(problem(files=files, name="q"), "print('anything')").verdict == "AC"


def test_line_breaks_in_double_quotes_are_not_taken_for_latex(problem):
    settings = r'input: "$$\nx \\times y\n$$ costs $5\nor $6"'
    assert load_problem(problem(settings)).definition.input.startswith("$$\nx \\times")


@pytest.mark.needs("g++")
def test_the_reference_may_be_compiled(problem, submit):
    files = {
        "tests/a.in": "5",
        "solutions/answer.h": "const int ANSWER = 6;",
        "solutions/r.cpp": '#include <cstdio>\n#include "answer.h"\nint main() { printf("%d", ANSWER); }',
    }
    assert submit(problem("solutions: [{file: r.cpp}]", [], files), "print(6)").verdict == "AC"


def group(test):
    return f"groups: [{{name: g, tests: [{test}]}}]\nsolutions: [{{file: reference.py}}]"


BOMB = "tags: &a0 [x, x, x, x, x, x, x, x, x]\nstress:\n  generator: g\n  args:\n" + "".join(
    f"    k{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)
BROKEN = [
    ("limts: {time: 1}", {}, "problem.yaml:3: unknown key 'limts'. Did you mean 'limits'?"),
    ("limits: {speed: 1}", {}, "The keys here are: time, memory, output."),
    ("title: Again", {}, "problem.yaml:3: the key 'title' is repeated from line 1. Keep one."),
    ("checker: {tolerance: 1e9}", {}, "checker.tolerance is '1e9'. It must be a small number"),
    ("checker: {tolerance: nan}", {}, "checker.tolerance is 'nan'"),
    ("limits: {time: -1}", {}, "limits.time is '-1'. It must be CPU seconds, above 0"),
    ("limits: {memory: 256MB}", {}, "limits.memory is '256MB'. It must be whole MiB"),
    ("limits: 2", {}, "limits is '2'. It must be a set of 'key: value' pairs."),
    ("difficulty: tricky", {}, "It must be one of: easy, medium, hard."),
    ("tags: dp", {}, "tags is 'dp'. It must be a list"),
    ("samples: [{input: 1, output: [1, 2]}]", {}, "samples[1].output is a list."),
    ("samples: [{input: 1}]", {}, "sample 1 lacks the key 'output'."),
    ("samples: [{input: 1, output: 2, note: a, b}]", {}, "text that holds a comma needs quotes"),
    ("input: a: b", {}, "problem.yaml:3: is not valid YAML"),
    ("limits:\n\ttime: 1", {}, "Indent with spaces"),
    ("input:\u00a0a\noutput: b", {}, "no-break space"),
    ("```", {}, "Remove the ``` lines"),
    ("input: \x07", {}, "control character"),
    ("tags: " + "[" * 40 + "]" * 40, {}, "nests more than 32 levels"),
    ("tags: " + "[" * 100_000, {}, "nest"),
    (BOMB, {}, "expands without bound"),
    ("stress: {generator: g, args: &a {k: *a}}", {}, "expands without bound"),
    ("", {"problem.yaml": ""}, "the file lacks the key 'title'"),
    ("", {"problem.yaml": "- a"}, "the file is a list."),
    ("", {"problem.yaml": b"#" * (5 << 20)}, "is over 4 MiB"),
    ("", {"tests/2.in": "1"}, "2.in: has no answer. Add 2.ans."),
    (r'input: "$a \times b$"', {}, "double quotes have eaten"),
    (r'hints: ["$a \ne b$"]', {}, "double quotes have eaten"),
    (r'input: "$a \le b$"', {}, "Put text with LaTeX in single quotes"),
    (
        group("{input: 1}"),
        {"validator.py": "validate = lambda lines: False", **REFERENCE},
        "returns False",
    ),
    ("", {"tests/2.ans": "1"}, "2.ans: has no input."),
    ("", {"tests/2.in.txt": "1"}, "Rename it to 2.in."),
    ("groups: [{name: g, tests: []}]", {}, "the group 'g' has no tests"),
    ("groups: [{name: ../g, tests: [{file: 1}]}]", {}, "groups[1].name is '../g'"),
    ("groups: [{name: g, tests: [{input: 1}]}]", {}, "nothing writes the answers"),
    (
        "groups: [{name: a, points: 5, tests: [{file: 1}]}, {name: b, tests: [{file: 1}]}]",
        {},
        "the group 'b' has no points",
    ),
    ("groups: [{name: g, tests: [{file: 1}]}, {name: g, tests: [{file: 1}]}]", {}, "two groups"),
    (group("{file: 11.in}"), REFERENCE, "no .in file under tests/ matches '11.in'."),
    (group("{file: 1, input: 2}"), REFERENCE, "exactly one of"),
    (group("{input: 2, count: 3}"), REFERENCE, "go only with 'generator'"),
    (group("{generator: f}"), REFERENCE, "there is no generators.py"),
    (group("{generator: f, count: 9999}, " * 2), REFERENCE, "more than 10000 tests"),
    (group("{input: 1}"), {}, "solutions/reference.py. Check its name"),
    (group("{input: 1}"), {"solutions/reference.py": "("}, "reference.py: does not compile"),
    (group("{input: 1}"), {"solutions/reference.py": "\n1 / 0"}, "ZeroDivisionError"),
    ("solutions: [{file: r.txt}]", {"solutions/r.txt": "", "tests/2.in": ""}, "language of r.txt"),
    (group("{generator: f}"), {"generators.py": "", **REFERENCE}, "has no function 'f'"),
    (group("{generator: f}"), {"generators.py": "f = lambda r: 1", **REFERENCE}, "as a str"),
    (
        group("{generator: f, args: {m: 1}}"),
        {"generators.py": "def f(rng, n): pass", **REFERENCE},
        "unexpected keyword argument 'm'",
    ),
    (
        group("{input: 11}"),
        {"validator.py": "def validate(lines): lines.integer(1, 10)", **REFERENCE},
        "test g-1 is not valid: line 1: 11 is not between 1 and 10.",
    ),
]


@pytest.mark.parametrize(("settings", "files", "said"), BROKEN, ids=[case[2] for case in BROKEN])
def test_a_broken_problem_says_why(problem, submit, settings, files, said):
    with pytest.raises(ProblemError) as raised:
        submit(problem(settings, files=files), "print(42)")
    assert said in str(raised.value)


def test_a_problem_needs_tests(problem):
    with pytest.raises(ProblemError, match="the problem has no tests"):
        load_problem(problem(tests=[]))


def test_mangled_yaml_loads_or_is_refused_with_a_message(problem):
    rng = random.Random(7)
    original = (locations.bundled("problems") / "edit_distance/problem.yaml").read_text()
    solutions = {"solutions/reference.py": "", "generators.py": ""}
    folder = problem(files=solutions)
    refused = 0
    for _ in range(300):
        text = list(original)
        for _ in range(rng.randint(1, 3)):
            place = rng.randrange(len(text))
            text[place : place + rng.choice([0, 1, 9])] = rng.choice([*"[]{}:,-&*!?|'\"\n #", ""])
        (folder / "problem.yaml").write_text("".join(text))
        try:
            assert load_problem(folder).tests
        except ProblemError as error:
            assert "problem.yaml" in str(error)
            refused += 1
    assert 30 < refused < 270


def test_the_published_schema_is_current_and_fits_the_bank(cli):
    jsonschema = pytest.importorskip("jsonschema")
    schema = json.loads(cli("schema").stdout)
    published = json.loads((Path(__file__).parents[2] / "docs/problem.schema.json").read_text())
    assert published == schema, "run: judge schema > docs/problem.schema.json"
    validator = jsonschema.Draft202012Validator(schema)
    for file in locations.bundled("problems").glob("*/problem.yaml"):
        # Editors read YAML 1.2, in which 1e-6 is a number.
        validator.validate(yaml.safe_load(file.read_text().replace(": 1e-6", ": 0.000001")))
    assert not validator.is_valid({"title": "a", "statement": "b", "limts": {}})
