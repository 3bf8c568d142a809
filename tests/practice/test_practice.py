import signal
import subprocess

import pytest

pytestmark = pytest.mark.usefixtures("home")
DOUBLE = "print(2 * int(input()))"
WITH_REFERENCE = "samples: [{input: 1, output: 2}]\nsolutions: [{file: r.py}]"
FILES = {"solutions/r.py": DOUBLE, "validator.py": "def validate(lines): lines.integer(0, 99)"}


def test_start_never_overwrites(problem, cli, tmp_path):
    problem()
    assert cli("start", "p").stdout == "Wrote p.py. Try it with: judge test p p.py\n"
    (tmp_path / "p.py").write_text("my work")
    done = cli("start", "p")
    assert done.returncode == 2 and "--out" in done.stderr
    assert (tmp_path / "p.py").read_text() == "my work"
    assert cli("start", "p", "--out", "second.py").returncode == 0


def test_test_shows_all_output_and_stderr(problem, write, cli):
    code = "import sys\nprint(*range(500), sep='\\n')\nprint(*range(500, 999), file=sys.stderr)"
    done = cli("test", problem(WITH_REFERENCE, files=FILES), write("my.py", code))
    assert done.returncode == 1 and done.stdout.startswith("WA  sample-1")
    assert all(f"  {n}\n" in done.stdout for n in range(500)) and " 997 998\n" in done.stdout
    assert "No attempts yet" in cli("history").stdout


@pytest.mark.parametrize(
    ("typed", "code", "status", "said"),
    [
        ("7", DOUBLE, 0, "AC  your input"),
        ("\ufeff7\r\n", "print(1)", 1, "Expected\n  14\n"),
        (" 7 \n\n", "print(1)", 1, "Expected\n  14\n"),
        ("700", DOUBLE, 0, "700 is not between 0 and 99"),
        ("700", "1 / 0", 1, "ZeroDivisionError"),
        ("7", "(", 1, "CE  Compile error"),
    ],
)
def test_own_input(problem, write, cli, typed, code, status, said):
    arguments = "test", problem(WITH_REFERENCE, files=FILES), write("my.py", code), "--input"
    for done in cli(*arguments, write("in.txt", typed.encode())), cli(*arguments, "-", input=typed):
        assert done.returncode == status and said in done.stdout


def test_piped_input_may_be_utf16(problem, write, cli):
    with open(write("in.txt", "7\r\n".encode("utf-16")), "rb") as piped:
        done = cli("test", problem(), write("my.py", DOUBLE), "--input", "-", stdin=piped)
    assert "Your output\n  14\n" in done.stdout


def test_own_input_without_a_reference_or_a_file(problem, write, cli):
    arguments = "test", problem(), write("my.py", DOUBLE), "--input"
    assert "Your output\n  14\n" in cli(*arguments, "-", input="7").stdout
    done = cli(*arguments, "absent.txt")
    assert done.returncode == 2 and "absent.txt" in done.stderr


def test_input_that_tidying_does_not_mend_is_given_as_typed(problem, write, cli):
    echo = write("my.py", "import sys; print(repr(sys.stdin.read()))")
    typed = "  700   1\n\n2\n"
    done = cli("test", problem(WITH_REFERENCE, files=FILES), echo, "--input", "-", input=typed)
    assert repr(typed) in done.stdout


@pytest.mark.parametrize("is_folder", [False, True])
def test_watch_reruns_on_save(problem, write, judge_command, is_folder):
    source = write("work/lib/my.py", "print(0)")
    main = write("work/main.py", "import lib.my")
    command = [*judge_command, "test", problem(), main.parent if is_folder else source, "--watch"]
    restore_ctrl_c = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, preexec_fn=restore_ctrl_c
    ) as judge:

        def next_result():
            return next(line for line in judge.stdout if "passed" in line or "CE" in line).strip()

        try:
            assert next_result() == "0 of 1 passed."
            write("draft", "(").replace(source)  # as editors save
            assert next_result() == ("0 of 1 passed." if is_folder else "CE  Compile error")
            write("draft", DOUBLE).replace(source)
            assert next_result() == "1 of 1 passed."
        finally:
            judge.send_signal(signal.SIGINT)
    assert judge.returncode == 130


def test_hints_come_one_at_a_time(problem, cli):
    problem("hints: [First $x^2$., Second.]\neditorial: The method.")
    first, second, third = (cli("hint", "p").stdout for _ in range(3))
    assert "First x²." in first and "Second" not in first
    assert "First" in second and "Second." in second and "--editorial" in second
    assert third == second and "The method" not in third
    assert "The method." in cli("hint", "p", "--editorial").stdout
    assert "has no hints" in cli("hint", problem(name="q")).stdout


def test_progress_and_list_follow_the_history(write, cli):
    def listed(*options):
        return {row[0]: row[1] for row in map(str.split, cli("list", *options).stdout.splitlines())}

    assert "Try a_plus_b next" in cli("progress").stdout
    cli("submit", "a_plus_b", write("a.py", "print(sum(map(int, input().split())))"))
    cli("submit", "a_plus_b", write("a.py", "("))
    progress = cli("progress").stdout
    assert "1 of 22 problems solved" in progress and "like a_plus_b, it is about math" in progress
    assert ["warm-up", "1/1"] in [line.split()[:2] for line in progress.splitlines()]
    cli("submit", "edit_distance", "a.py")
    assert "Try edit_distance next" in cli("progress").stdout
    assert listed().items() >= {"a_plus_b": "solved", "edit_distance": "tried"}.items()
    assert set(listed("--tag", "DP", "--tag", "strings", "--difficulty", "hard")) == {
        "Id",
        "edit_script",
    }
    assert "Did you mean 'trees'" in cli("list", "--tag", "tree").stderr


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("judge s", "stress"),
        ("judge submit edit_d", "edit_distance"),
        ("judge verify pca m", "mine"),
    ],
)
def test_completion(problem, cli, words, offered):
    problem(name="mine")
    place = str(len(words.split()) - 1)
    env = {"_JUDGE_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": place}
    assert f"plain,{offered}" in cli(env=env).stdout.splitlines()
