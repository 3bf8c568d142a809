"""Problems that read and write named files."""

import pytest

FILES = "files: {input: sum.in, output: sum.out}\n"
RIGHT = "print(2 * int(open('sum.in').read()), file=open('sum.out', 'w'))\n"
GENERATED = f"""{FILES}
groups: [{{name: all, tests: [{{generator: one, count: 2}}]}}]
stress: {{generator: one}}
solutions: [{{file: right.py}}]
"""
PROGRAMS = {
    "solutions/right.py": RIGHT,
    "generators.py": "def one(rng):\n    return f'{rng.randint(0, 10**6)}\\n'\n",
}


@pytest.fixture(params=["linux", "portable"])
def either_runner(request, monkeypatch):
    if request.param == "portable":
        monkeypatch.setenv("JUDGE_RUNNER", "portable")


@pytest.mark.parametrize(
    "code, verdict, words",
    [
        (RIGHT + "print('a remark')", "AC", ""),
        ("never_closed = open('sum.out', 'w')\nnever_closed.write('42')", "AC", ""),
        (RIGHT.replace("2 *", "3 *"), "WA", "63"),
        ("print(42)", "WA", "must write it to the file sum.out"),
        ("open('sum.txt', 'w').write('42')", "WA", "no file called sum.out"),
        ("print(2 * int(input()))", "RE", "The input is in the file sum.in"),
        ("import os; os.mkdir('sum.out')", "WA", "plain file"),
        ("open('sum.out', 'w').write('42' + ' ' * 2**21)", "OLE", "1 MiB"),
        ("out = open('sum.out', 'w')\nwhile True: out.write(' ' * 2**20)", "OLE", "1 MiB"),
    ],
)
def test_verdicts(either_runner, problem, submit, code, verdict, words):
    report = submit(problem(FILES + "limits: {output: 1}"), code)
    assert report.verdict == verdict and words in report.tests[0].message


def test_no_link_is_followed(either_runner, problem, submit):
    folder = problem(FILES)
    report = submit(folder, f"import os; os.symlink({str(folder / 'tests/1.ans')!r}, 'sum.out')")
    assert report.verdict in ("WA", "RE")


def test_one_side_may_stay_a_stream(problem, submit):
    folder = problem("files: {input: sum.in}")
    assert submit(folder, "print(2 * int(open('sum.in').read()))").verdict == "AC"


def test_the_reference_and_stress_use_the_files(cli, problem, write):
    problem(GENERATED, tests=(), files=PROGRAMS)
    assert cli("verify", "p").returncode == 0
    assert cli("stress", "p", write("a.py", RIGHT), "--seconds", 0.3).returncode == 0
    wrong = write("b.py", RIGHT.replace("2 *", "3 *"))
    assert cli("stress", "p", wrong, "--json", "--explain", 0).json["verdict"] == "WA"


def test_the_statement_names_them_and_export_says_why_not(cli, problem):
    problem(FILES)
    shown = cli("show", "p").stdout
    assert "sum.in" in shown and "sum.out" in shown
    assert "named files" in cli("export", "p", "--out", "out").stderr


@pytest.mark.parametrize(
    "language",
    [
        "python",
        pytest.param("c", marks=pytest.mark.needs("gcc")),
        pytest.param("cpp", marks=pytest.mark.needs("g++")),
        pytest.param("java", marks=pytest.mark.needs("javac")),
        pytest.param("rust", marks=pytest.mark.needs("rustc")),
        pytest.param("go", marks=pytest.mark.needs("go")),
        pytest.param("javascript", marks=pytest.mark.needs("node")),
    ],
)
def test_starters_use_the_files(cli, problem, tmp_path, language):
    problem(FILES, tests=[("7\n", "7\n")])
    assert cli("start", "p", "--lang", language).returncode == 0
    assert cli("test", "p", next(tmp_path.glob("p.*"))).returncode == 0


@pytest.mark.parametrize(
    "settings, words",
    [
        ("files: {input: ../sum.in}", "a file's name alone"),
        ("files: {input: a.txt, output: A.txt}", "one name"),
        (FILES + "function: 'def f(x)'", "Remove 'files'"),
    ],
)
def test_senseless_files_are_refused(cli, problem, settings, words):
    problem(settings)
    assert words in cli("show", "p").stderr
