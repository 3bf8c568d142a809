import pytest

from judge.problem.loader import load_problem

ELEVEN = [(f"{n}\n", f"{2 * n}\n") for n in range(11)]
RIGHT, MISSES_TWO = "print(2 * int(input()))", "n = int(input()); print(2 * n * (n not in (1, 2)))"
GROUPS = """
    credit: per_test
    samples: [{input: 1, output: 2}, {input: 40, output: 80}]
    groups:
      - {name: loose, points: 30, note: Small, tests: [{file: '[123]'}]}
      - {name: strict, points: 50, credit: all_or_nothing, tests: [{input: 2, output: 4}]}
      - {name: rest, points: 20, tests: [{file: '[4-9]'}, {file: '1?'}]}
"""


def test_each_test_earns_its_share_and_all_are_run(problem, submit):
    folder = problem("credit: per_test", ELEVEN)
    report = submit(folder, MISSES_TWO)
    assert (report.verdict, report.score, len(report.tests)) == ("WA", round(900 / 11, 6), 11)
    assert report.first_failure.name == "2"
    assert submit(folder, RIGHT).groups[0].score == 100


def test_a_group_overrides_the_problem(problem, submit, cli):
    report = submit(problem(GROUPS, ELEVEN), MISSES_TWO)
    assert [it.score for it in report.groups] == pytest.approx([0, 10, 0, 20])
    shown = " ".join(cli("show", "p").stdout.split())
    assert "30 points. Small. Each of its 3 tests earns an equal share." in shown
    assert shown.count("equal share") == 2


def test_a_function_earns_shares_too(problem, submit):
    folder = problem("credit: per_test\nfunction: def double(n)", ELEVEN[:4])
    assert submit(folder, "def double(n): return n * n").score == 50


@pytest.mark.confined
@pytest.mark.parametrize("settings", ["credit: per_test\n", GROUPS.replace("\n    ", "\n")])
def test_an_exported_package_scores_alike(problem, submit, cli, tmp_path, settings):
    solutions = "solutions: [{file: right.py}, {file: some.py, expect: WA}]"
    files = {"solutions/right.py": RIGHT, "solutions/some.py": MISSES_TWO}
    folder = problem(settings + solutions, ELEVEN, files)
    assert cli("export", "p", "--out", "out").returncode == 0
    package = tmp_path / "out/p"
    assert (package / "submissions/partially_accepted/some.py").exists()
    assert load_problem(package).root.points == pytest.approx(100)
    for code in RIGHT, MISSES_TWO, "print(-1)":
        assert submit(package, code).score == pytest.approx(submit(folder, code).score)
