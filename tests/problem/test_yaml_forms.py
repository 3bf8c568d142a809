"""YAML as people and programs write it: other encodings, merge keys and null."""

import pytest

from judge.errors import ProblemError
from judge.languages.config import configured_languages
from judge.problem.loader import load_problem
from judge.problem.sets import load_set

ENCODINGS = ["utf-16", "utf-16-be", "cp1252", "utf-8-sig"]
TITLE = "Café für José"
REFERENCE = {"solutions/double.py": "print(2 * int(input()))"}


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_any_usual_encoding_is_read(problem, write, encoding):
    def saved(text):
        return text.replace("\n", "\r\n").encode(encoding)

    # A folder called submissions/ makes it look like a package, until its title is seen.
    files = {"problem.yaml": saved(f"title: {TITLE}\nstatement: x\n"), "submissions/a.py": ""}
    folder = problem(files=files)
    assert load_problem(folder).definition.title == TITLE
    file = write("week.yaml", saved(f"title: {TITLE}\nproblems: [p]\n"))
    assert load_set(str(file), [folder.parent] * 2).title == TITLE
    file = write("config.yaml", saved(f"languages:\n  python: {{name: {TITLE}}}\n"))
    assert configured_languages(file)[0].name == TITLE
    write("q/data/secret/1.in", "1")
    write("q/data/secret/1.ans", "2")
    write("q/data/secret/1.hint", saved(f"{TITLE}\nagain"))
    write("q/.timelimit", saved("3.500\n"))
    package = load_problem(write("q/problem.yaml", saved(f"name: {TITLE}\n")).parent)
    assert (package.definition.title, package.definition.limits.time) == (TITLE, 3.5)
    assert package.tests[0].hint == f"{TITLE}\nagain"


def test_merge_keys_in_a_package(write):
    settings = """
        problem_format_version: 2025-09
        base: &base {time_limit: 3, memory: 100, output: 1}
        more: &more {<<: *base, memory: 200}
        limits: {output: 5, <<: [*more, {memory: 300, time_limit: 4}]}
    """
    write("q/data/secret/1.in", "1")
    write("q/data/secret/1.ans", "2")
    limits = load_problem(write("q/problem.yaml", settings).parent).definition.limits
    assert (limits.time, limits.memory, limits.output) == (3, 200, 5)


def test_merged_arguments_give_the_seed_of_written_ones(problem):
    def last_seed(args):
        settings = f"""
            groups:
              - &first {{name: a, points: 5, tests: [{{generator: f, args: &base {{n: 1, k: 2}}}}]}}
              - {{<<: *first, name: b, tests: [{{generator: f, args: {args}}}]}}
            solutions: [{{file: double.py}}]
        """
        loaded = load_problem(problem(settings, (), REFERENCE | {"generators.py": ""}))
        assert loaded.root.points == 10
        return loaded.tests[-1].input.seed

    assert last_seed("{<<: *base, n: 7}") == last_seed("{n: 7, k: 2}")


DOUBLING = "".join(f"k{n + 1}: &k{n + 1} {{<<: [*k{n}, *k{n}]}}, " for n in range(40))


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("limits: {<<: base}", "<< is 'base'. It must be an alias"),
        ("limits: &self {<<: *self}", "expands without bound"),
        (f"stress: {{generator: g, args: {{k0: &k0 {{}}, {DOUBLING}}}}}", "expands without bound"),
    ],
    ids=["no alias", "a loop", "doubling"],
)
def test_a_bad_merge_is_refused(problem, settings, said):
    with pytest.raises(ProblemError, match=said):
        load_problem(problem(settings))


def test_null_is_nothing_where_a_key_is_optional(problem, write):
    settings = """
        difficulty: null
        stress: ~
        tags: Null
        checker: {tolerance: null}
        groups:
          - name: a
            points: null
            tests:
              - {generator: null, file: null, input: 4, output: null}
              - {generator: null, file: 1.in, input: null, output: null}
        solutions: [{file: double.py}]
    """
    loaded = load_problem(folder := problem(settings, files=REFERENCE))
    assert (loaded.definition.difficulty, loaded.definition.checker.tolerance) == (None, None)
    assert (loaded.root.points, loaded.definition.stress) == (100, None)
    tests = [(test.input, test.answer) for test in loaded.tests]
    assert tests == [("4", None), (folder / "tests/1.in", folder / "tests/1.ans")]
    file = write("config.yaml", "languages: {python: {name: null, tool: ~, flags: null}}")
    python = configured_languages(file)[0]
    assert (python.name, python.tools) == ("Python", ())


def test_null_is_text_where_a_test_needs_text(problem, submit):
    settings = """
        samples: [{input: NULL, output: NULL}]
        groups: [{name: a, tests: [{input: null, output: null}, {input: ~, output: ~}]}]
    """
    assert submit(problem(settings, ()), "print(input())").verdict == "AC"
