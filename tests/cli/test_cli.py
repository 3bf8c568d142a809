import os
import subprocess
import sys
from pathlib import Path

import pytest
from processes import on_a_terminal

from judge import __version__

SOLUTIONS = Path(__file__).parents[2] / "solutions"
HOSTILE = "\x1b]0;owned\x07\x1b[2J\x9b2J\u202e<b>[red]"


def test_json_is_one_object_with_the_contracts_fields(problem, write, cli):
    done = cli("submit", problem(), write("my.py", "print(41)"), "--json")
    report = done.json
    assert (done.returncode, done.stderr) == (1, "")
    expected = {"schema": 1, "problem": "p", "language": "python", "verdict": "WA", "score": 0}
    assert report.items() >= (expected | {"max_score": 100, "hint": None}).items()
    assert {"confined", "counterexample"} <= report.keys()
    (test,) = report["tests"]
    assert test.items() >= {"name": "1", "group": "tests", "verdict": "WA"}.items()
    assert test["cpu_seconds"] >= 0 and test["memory_mib"] > 1 and "'41'" in test["message"]


def test_a_failure_shows_what_the_learner_needs(problem, write, cli):
    answer = "".join(f"{n}\n" for n in range(100))
    code = "import sys\nprint('hello', file=sys.stderr)\nfor n in range(100): print(n + (n == 50))"
    shown = cli("submit", problem(tests=[("21", answer)]), write("my.py", code)).stdout
    assert "Input\n  1 | 21\n" in shown
    assert "Expected\n  49 | 48\n  50 | 49\n> 51 | 50\n  52 | 51\n  53 | 52\n     | ...\n" in shown
    assert "> 51 | 51\n" in shown and "Your stderr\n  hello\n" in shown
    assert "WA  Wrong answer on test 1\nScore 0/100, time " in shown
    assert " of 2 s, memory " in shown and "\x1b" not in shown


@pytest.mark.parametrize("ending", ["", "raise ValueError(text)", "("])
def test_strangers_text_cannot_act_on_the_terminal(problem, write, judge_command, ending):
    code = f"import sys\ntext = {HOSTILE!r}\nprint(text)\nprint(text, file=sys.stderr)\n"
    source = write("\x1b[2J.py", f"{code}{ending} # {HOSTILE}")
    command = [*judge_command, "submit", problem(), source]
    shown = on_a_terminal(lambda terminal: subprocess.Popen(command, stdout=terminal))
    assert "\\x1b]0;owned\\x07" in shown and "<b>[red]" in shown and "\x1b[31m" in shown
    assert not any(danger in shown for danger in ("\x1b]", "\x1b[2J", "\x9b", "\u202e", "\x07"))


def test_a_statement_cannot_act_on_the_terminal(problem, judge_command):
    settings = r"""
        tags: ["\e[2J"]
        input: "\e]0;x\a &#27;[2J `\e[2J` $\\text{\e[2J}$ [a](b\e[2J) <b>bold</b>\n\n    \e[2J"
        samples: [{input: "\e[2J", output: "[red]$1$"}]
    """
    folder = problem(settings)
    for command in ["show", folder], ["list", "--problems", folder.parent]:
        shown = on_a_terminal(
            lambda terminal, command=command: subprocess.Popen(
                [*judge_command, *command], stdout=terminal
            )
        )
        assert "\\x1b[2J" in shown and "\x1b[2J" not in shown and "\x1b]" not in shown


def test_progress_is_live_on_a_terminal_and_absent_from_a_pipe(problem, write, judge_command, cli):
    arguments = "submit", problem(), write("my.py", "import time; time.sleep(2); print(42)")
    env = os.environ | {"TERM": "xterm"}
    shown = on_a_terminal(
        lambda terminal: subprocess.Popen(
            [*judge_command, *arguments], stdout=terminal, stderr=terminal, env=env
        )
    )
    assert shown.index("Judging") < shown.index("Accepted")
    piped = cli(*arguments)
    assert "Judging" not in piped.stdout and piped.stderr == ""


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        ("submit edit_distanse my.py", 2, "Did you mean 'edit_distance'?"),
        ("show PCA", 2, "Did you mean 'pca'?"),
        ("submit zzz my.py", 2, "`judge list` shows them all"),
        ("submit my.py p", 2, "Name the problem first"),
        ("submit problems my.py", 2, "holds several problems"),
        ("submit p absent.py", 2, "There is no file absent.py"),
        ("submit p problems", 2, "is a folder"),
        ("submit p my.txt", 2, "Cannot tell the language of my.txt"),
        ("submit p my.py --lang pyton", 2, "Did you mean 'python'?"),
        ("submit p /dev/zero --lang python", 2, "is over 1 MiB"),
        ("submit p my.py -j 0", 2, "-j"),
        ("submit p my.py --time-factor nan", 2, "time factor"),
        ("submit p my.py --problems nowhere", 2, "--problems names nowhere"),
        ("stress p my.py --seconds nan", 2, "must last above 0"),
        ("site problems/p/problem.yaml --out out", 2, "is a problem, not a set"),
        ("submit p", 2, "Missing argument"),
        ("submit broken my.py --json", 3, "unknown key 'limts'"),
        ("show broken", 3, "unknown key 'limts'"),
    ],
)
def test_bad_requests_get_one_message(problem, write, cli, arguments, status, said):
    problem()
    problem("limts: 1", name="broken")
    write("my.py", "print(42)")
    write("my.txt", "print(42)")
    done = cli(*arguments.split())
    assert (done.returncode, done.stdout) == (status, "")
    assert said in done.stderr and "Traceback" not in done.stderr


def test_an_absent_or_broken_compiler_is_not_the_learners_fault(problem, write, cli):
    arguments = "submit", problem(), write("my.cpp", "int main() {}")
    done = cli(*arguments, env={"PATH": "/nowhere"})
    assert done.returncode == 2 and "Install g++" in done.stderr
    assert "Install g++" in " ".join(cli("doctor", env={"PATH": "/nowhere"}).stdout.split())
    (broken := write("tools/bin/g++", "#!/bin/sh\necho no linker >&2; exit 1")).chmod(0o755)
    done = cli(*arguments, env={"PATH": str(broken.parent)})
    assert done.returncode == 2 and "no linker" in done.stderr


def test_lang_overrides_the_suffix(problem, write, cli):
    assert (
        cli("submit", problem(), write("my.txt", "print(42)"), "--lang", "Python").returncode == 0
    )


def test_ids_are_looked_up_in_order(problem, write, cli):
    def title(*options, **env):
        return cli(*options, "show", "pca", env=env).stdout.split("\n")[0]

    assert title().startswith("Principal")
    write("pca/my.py", "")  # the learner's own folder is no problem
    problem(name="pca")
    for name in "first", "second":
        write(
            f"{name}/pca/problem.yaml",
            f"title: {name}\nstatement: x\nsamples: [{{input: 1, output: 1}}]",
        )
    assert title() == "Double it"
    assert title(JUDGE_PROBLEMS="second") == "second"
    assert title("--problems", "first", JUDGE_PROBLEMS="second") == "first"


def test_list_survives_a_broken_problem(problem, cli):
    problem("difficulty: easy\ntags: [a, b]")
    problem("limts: 1", name="broken")
    rows = {line.split()[0]: line.split()[1:] for line in cli("list").stdout.splitlines()}
    assert rows["p"][-5:] == ["easy", "Double", "it", "a,", "b"]
    assert rows["broken"][0] == "(broken)" and "edit_distance" in rows


def test_show_tells_formulas_from_dollars(problem, cli):
    settings = r"""
        input: We have $a_i < b_j$ and $\frac{n+1}{2} \le 10^{6}$.
        output: It costs $5 or $10.
        checker: {tolerance: 1e-6}
        samples: [{input: $a_i$, output: $5}]
    """
    shown = cli("show", problem(settings)).stdout
    assert "We have aᵢ < bⱼ and (n+1)/2 ≤ 10⁶." in shown
    assert "It costs $5 or $10." in shown and "\n$a_i$\n" in shown
    assert "absolute or relative error of up to 1e-6" in shown


def test_output_survives_a_narrow_encoding(cli):
    assert cli("show", "pca", env={"PYTHONIOENCODING": "latin-1"}, errors="replace").returncode == 0


def test_doctor_and_version(cli, home):
    done = cli("doctor", env={"PATH": "/nowhere", "HOME": "/nowhere"})
    assert done.returncode == 0 and f"cache      {home}/cache" in done.stdout
    assert "Python     ok" in done.stdout
    assert cli("--version").stdout == f"judge {__version__}\n"


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        ("--help", "yaml msgspec rich numpy jinja2 sqlite3 judge.engine"),
        (
            "submit p my.py",
            "rich numpy jinja2 pyseccomp markdown_it subprocess psutil filelock judge.explain.search",
        ),
    ],
)
def test_start_up_imports_only_what_it_needs(problem, write, cli, tmp_path, arguments, unwanted):
    problem()
    write("my.py", "print(42)")
    cli(*arguments.split())
    command = [sys.executable, "-X", "importtime", "-m", "judge", *arguments.split()]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    imported = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "click" in imported and not imported & set(unwanted.split())


TOOLS = {
    ".py": [],
    ".cpp": ["g++"],
    ".c": ["gcc"],
    ".java": ["javac"],
    ".rs": ["rustc"],
    ".go": ["go"],
    ".js": ["node"],
}
EXAMPLES = {
    "edit_distance/off_by_one.py": "WA",
    "edit_distance/deep_recursion.py": "RE",
    "pca/prints_arrays.py": "WA",
}


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(f"{path.parent.name}/{path.name}", marks=pytest.mark.needs(*tools))
        for suffix, tools in TOOLS.items()
        for path in sorted(SOLUTIONS.glob(f"*/*{suffix}"))
    ],
)
def test_the_example_submissions(cli, name):
    done = cli("submit", name.split("/")[0], SOLUTIONS / name, "--json")
    assert done.json["verdict"] == EXAMPLES.get(name, "AC")
    assert done.returncode == (name in EXAMPLES)
