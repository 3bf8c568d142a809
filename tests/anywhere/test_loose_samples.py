import json
import zipfile

import pytest

from judge.core.extras import Extras
from judge.problem.loader import load_for

DOUBLE = "print(2 * int(input()))\n"


@pytest.fixture
def found(write, tmp_path):
    """The names of each sample's input and answer, and the remarks, among the files named."""

    def find(source, files):
        for name in source, *files.split():
            write(name, "1\n")
        problem = load_for(tmp_path / source, None, Extras(), is_named=False)
        pairs = [f"{it.input.name}:{getattr(it.answer, 'name', '')}" for it in problem.tests]
        return " ".join(pairs), " ".join(problem.remarks)

    return find


@pytest.mark.parametrize(
    ("files", "pairs"),
    [
        ("test/sample-1.in test/sample-1.out", "sample-1.in:sample-1.out"),
        ("10.in 10.ans 2.in 2.ans 2.out", "2.in:2.ans 10.in:10.ans"),
        ("in1.txt out1.txt in2.txt ans2.txt", "in1.txt:out1.txt in2.txt:ans2.txt"),
        ("A.IN1 A.ANS1", "A.IN1:A.ANS1"),
        ("a.in.1 a.out.1", "a.in.1:a.out.1"),
        ("a_input0.txt a_output0.txt", "a_input0.txt:a_output0.txt"),
        ("Samples/1.in.txt Samples/1.out.txt", "1.in.txt:1.out.txt"),
        ("in/01.txt out/01.txt", "01.txt:01.txt"),
        ("input/input00.txt output/output00.txt", "input00.txt:output00.txt"),
        ("input.txt output.txt expected_output.txt", "input.txt:expected_output.txt"),
        ("input.txt", "input.txt:"),
        ("tests/overflow.in tests/overflow.out", "overflow.in:overflow.out"),
        ("Makefile.in sign-in.txt 1.in~ input.cpp.bak notes/1.in notes/1.out", ""),
        ("a1.in a1.out b1.in b1.out ab1.in ab1.out b.py ab.py", "a1.in:a1.out"),
        ("a/1.in a/1.out b/2.in b/2.out b.py", "1.in:1.out"),
        ("tests/a/1.in tests/a/1.out tests/b/2.in tests/b/2.out b.py", "1.in:1.out"),
        ("a-1.in a-1.out a2-1.in a2-1.out a2.py", "a-1.in:a-1.out"),
        ("1.in 1.out a_slow.py brute.cpp gen.py", "1.in:1.out"),
    ],
)
def test_layouts_that_need_no_remark(found, files, pairs):
    assert found("a.py", files) == (pairs, "")


@pytest.mark.parametrize(
    ("files", "pairs", "remark"),
    [
        ("test/1.in test/1.out b.cpp", "1.in:1.out", "b.cpp may be"),
        ("test/1.in test/1.out a.in a.ans b.cpp", "a.in:a.ans", "Leaving out test/1"),
        ("1.in 1.out a-stress-1.in b.cpp", "1.in:1.out a-stress-1.in:", "b.cpp may be"),
        ("b1.in b1.out", "", "Leaving out b1"),
        ("a1.in a1.out a2.in a2.out a2.py", "a1.in:a1.out", "Leaving out a2"),
        ("knapsack.in knapsack.out", "knapsack.in:knapsack.out", "not named after a.py"),
        ("input.txt output.txt", "input.txt:", "rename it to answer.txt"),
    ],
)
def test_doubtful_samples_are_never_used_in_silence(found, files, pairs, remark):
    names, remarks = found("a.py", files)
    assert names == pairs and remark in remarks


@pytest.mark.parametrize("source", ["A.cpp", "a_fast.cpp", "A - Watermelon.py", "sol_a.py"])
def test_a_source_need_not_be_named_exactly(found, source):
    assert found(source, "a1.in a1.out b1.in b1.out b.py") == ("a1.in:a1.out", "")


def test_names_that_start_alike_are_told_apart(found):
    files = "game1.in game1.out game_tree1.in game_tree1.out game.py game_tree.py"
    assert found("game.py", files) == ("game1.in:game1.out", "")
    assert found("game_tree.py", files) == ("game_tree1.in:game_tree1.out", "")


def test_a_samples_number_is_not_a_problems(found):
    names, remarks = found("1.py", "2.py test/sample-1.in test/sample-2.in")
    assert names == "sample-1.in: sample-2.in:" and "2.py may be" in remarks


def test_a_compiled_program_is_no_answer(found, write):
    write("a.out", b"\x7fELF\2\1\1\0")
    assert found("a.py", "a.in") == ("a.in:", "")


def test_passing_samples_take_a_line_each_and_one_failure_is_spelt_out(write, cli):
    for number, answer in enumerate([2, 5, 7, 8], 1):
        write(f"test/sample-{number}.in", f"{number}\r\n")
        write(f"test/sample-{number}.out", f"{answer}\n".encode("utf-16"))
    done = cli("test", write("a.py", DOUBLE), "--explain", 0)
    assert done.returncode == 1 and done.stdout.endswith("2 of 4 passed.\n")
    assert [line[:17] for line in done.stdout.splitlines()[:3]] == [
        "AC  test/sample-1",
        "WA  test/sample-3",
        "Line 1, value 1: ",
    ]
    assert done.stdout.count("Your output") == 1 and "Expected\n  5\n" in done.stdout


def test_a_zip_serves_beside_a_file_and_as_a_problem(write, cli, tmp_path):
    with zipfile.ZipFile(tmp_path / "samples.zip", "w") as archive:
        archive.writestr("1.in", "1\n")
        archive.writestr("1.ans", "2.0004\n")
    source = write("a.py", DOUBLE)
    assert cli("test", source, "--tolerance", "1e-3").stdout.endswith("1 of 1 passed.\n")
    assert cli("submit", "samples.zip", source, "--json", "--explain", 0).json["verdict"] == "WA"


def test_a_folder_of_pairs_is_a_problem_unless_it_has_lost_its_definition(write, cli):
    write("cases/1.in", "1\n")
    write("cases/1.out", "2\n")
    assert cli("submit", "cases", write("a.py", DOUBLE), "--json").json["verdict"] == "AC"
    write("cases/problem.yml", "title: Misnamed")
    assert "has no problem.yaml" in cli("submit", "cases", "a.py").stderr


def test_cph_gives_tests_and_limits_even_after_a_move(write, tmp_path):
    tests = [{"id": 1, "input": "1\n", "output": "2\n"}, {"id": 2, "input": "5", "output": ""}]
    saved = {"name": "A", "tests": tests, "timeLimit": 1500, "memoryLimit": 64}
    write(f".cph/.a.py_{'0' * 32}.prob", json.dumps(saved))
    write(f".cph/.b.py_{'1' * 32}.prob", "damaged")
    problem = load_for(tmp_path / "a.py", None, Extras(), is_named=False)
    assert [(it.input, it.is_checked) for it in problem.tests] == [("1\n", True), ("5", False)]
    assert (problem.definition.limits.time, problem.definition.limits.memory) == (1.5, 64)


def test_with_no_samples_it_runs_on_what_is_piped(write, cli):
    done = cli("test", write("a.py", DOUBLE), input="21\n")
    assert done.returncode == 0 and "Your output\n  42\n" in done.stdout
    assert "No samples" in done.stderr


def test_a_problem_alone_is_not_taken_for_a_file(cli):
    done = cli("test", "a_plus_b")
    assert done.returncode == 2 and "Name your source file" in done.stderr
