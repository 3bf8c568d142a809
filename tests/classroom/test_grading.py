import contextlib
import os
import random
import re
import shutil
import signal
import sqlite3
import subprocess
import time
import zipfile

import pytest
from classes import zip_of
from processes import on_a_terminal, processes_under, wait_until

from judge.classroom.intake.download import Download
from judge.errors import JudgeError

pytestmark = [pytest.mark.confined, pytest.mark.usefixtures("course")]

DOUBLE, ECHO = "print(2 * int(input()))\n", "print(input())\n"
SMALL_ONLY = "print(2 * int(input()) % 1000)\n"
CAPPED = "x = int(input())\nprint(2 * x if x < 5 else 8)\n"
SECRET = "987654321"


def test_a_class_becomes_a_gradebook(grade, write, tmp_path, home):
    write("class/ann/double.py", DOUBLE)
    write("class/ann/src/Echo (2).PY", ECHO)
    write("class/bob/double.py", SMALL_ONLY)
    write("class/王芳/double.py", "print(")
    write("class/王芳/echo.py", "while True: pass")
    write("roster.csv", "student\nann\nbob\n王芳\n=1+1\n")
    done = grade("--roster", "roster.csv")
    assert done.returncode == 0 and "4 of 4 students graded" in done.stdout
    assert done.grades == {
        "student": ["double", "echo", "total"],
        "'=1+1": ["0", "0", "0"],
        "ann": ["100", "100", "300"],
        "bob": ["40", "0", "40"],
        "王芳": ["0", "0", "0"],
    }
    assert (tmp_path / "out/grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,")
    bob, last = done.results["students"][2:]
    assert [it["status"] for it in bob["problems"].values()] == ["graded", "missing"]
    assert [it["report"]["verdict"] for it in last["problems"].values()] == ["CE", "TLE"]
    assert sorted(os.listdir(tmp_path / "out/feedback")) == [
        "1_1.html",
        "ann.html",
        "bob.html",
        "王芳.html",
    ]
    assert sorted(os.listdir(home)) == ["cache"]  # the instructor's own history is left alone


def test_a_download_with_zips_inside(grade, write):
    files = {
        "__MACOSX/._annlee_1_10_double.py": "junk",
        "annlee_1_10_double.py": SMALL_ONLY,
        "annlee_1_11_double-1.py": DOUBLE,
        "bobray_LATE_2_12_hw.zip": zip_of({"hw/double.py": DOUBLE, "hw/echo.py": ECHO}),
        "cyfox_3_13_hw.zip": zip_of({"../double.py": DOUBLE}),
        "deeng_4_14_hw.zip": b"not a zip",
    }
    done = grade(submissions=write("download.zip", zip_of(files)))
    assert done.returncode == 1
    assert [done.grades[it][2] for it in ("annlee", "bobray", "cyfox", "deeng")] == [
        "100",
        "300",
        "",
        "",
    ]
    assert done.results["students"][1]["problems"]["echo"]["late"]
    assert "../double.py would be written outside" in " ".join(done.stdout.split())
    refused = grade(submissions=write("bad.zip", zip_of({"../ann/double.py": DOUBLE})), out="other")
    assert refused.returncode == 2 and "../ann/double.py" in refused.stderr


def test_what_cannot_be_told_is_listed_and_never_a_zero(grade, write, tmp_path):
    write("class/ann/duoble.py", DOUBLE)
    write("class/ann/echo.py", ECHO)
    write("class/bob/double.py", DOUBLE)
    write("class/bob/double.cpp", "int main() {}")
    write("class/cy/double.py", DOUBLE + "#" * 2**20)
    (tmp_path / "class/cy/echo.py").symlink_to("../ann/echo.py")
    for name, code in ("double.py", DOUBLE), ("echo.py", ECHO), ("notes.txt", ""):
        write(f"class/dee/{name}", code)
    done = grade()
    assert done.returncode == 1 and "1 of 4 students graded" in done.stdout
    rows = [done.grades[it] for it in ("ann", "bob", "cy", "dee")]
    assert rows == [["", "100", ""], ["", "0", ""], ["", "", ""], ["100", "100", "300"]]
    for text in done.stdout, (tmp_path / "out/overview.html").read_text():
        for words in (
            "ann/duoble.py",
            "bob/double.cpp, bob/double.py",
            "over 1 MiB",
            "a link",
            "notes.txt",
        ):
            assert words in text


def test_a_file_that_may_be_a_newer_version_holds_up_even_full_marks(grade, write):
    for student in "ann", "cy":
        write(f"class/{student}/echo.py", ECHO)
        write(f"class/{student}/double.py", DOUBLE)
    write("class/ann/double_fixed.py", SMALL_ONLY)
    write("class/cy/double - Copy.py", DOUBLE)
    write("class/cy/scratch.py", "import double")
    done = grade()
    assert done.returncode == 1 and "1 of 2 students graded" in done.stdout
    assert [done.grades[it] for it in ("ann", "cy")] == [["", "100", ""], ["100", "100", "300"]]
    assert "ann/double_fixed.py (holds double for ann)" in done.stdout
    assert "cy/scratch.py (holds no mark)" in done.stdout
    first = done.results["to_check"][0]
    assert (first["held_problems"], first["held_students"]) == (["double"], ["ann"])


@pytest.mark.parametrize("unclaimed", ["class/robert/echo.py", "class/bob_echo.py"])
def test_nobody_gets_a_zero_for_absence_while_work_is_unclaimed(grade, write, tmp_path, unclaimed):
    write("class/ann/double.py", DOUBLE)
    write("class/ann/echo.py", ECHO)
    write(unclaimed, ECHO)
    write("roster.csv", "ann\nbob\n")
    done = grade("--roster", "roster.csv")
    assert (done.returncode, done.grades["ann"][2], done.grades["bob"]) == (1, "300", [""] * 3)
    write("class/bob/echo.py", ECHO)
    (tmp_path / unclaimed).unlink()
    write("roster.csv", "ann\nbob\nrobert\n")
    done = grade("--roster", "roster.csv")
    assert (done.returncode, done.grades["bob"][2], done.grades["robert"][2]) == (0, "200", "0")


def test_the_roster_tells_students_from_sections(grade, write):
    for path in "di/red/echo.py", "di/blue/double.py", "north/ed/echo.py":
        write(f"class/{path}", ECHO if "echo" in path else DOUBLE)
    write("roster.csv", "di\ned\n")
    grades = grade("--roster", "roster.csv").grades
    assert {name: row[2] for name, row in grades.items()} == {
        "student": "total",
        "di": "300",
        "ed": "200",
    }


def test_earlier_results_among_the_files_are_no_student(grade, write, tmp_path):
    write("class/ann/echo.py", ECHO)
    grade(out="class/grades")
    assert list(grade().grades) == ["student", "ann"]
    zipped = shutil.make_archive(tmp_path / "class", "zip", tmp_path / "class")
    assert list(grade(submissions=zipped, out="again").grades) == ["student", "ann"]


def test_a_sets_own_problems_win_from_any_folder(cli, write, tmp_path):
    write("course/set.yaml", "title: Week 1\nproblems: [a_plus_b, echo]")
    for name in "a_plus_b", "echo":
        definition = "title: Own\nstatement: Own.\nsamples: [{input: 1, output: own}]"
        write(f"course/problems/{name}/problem.yaml", definition)
        write(f"class/ann/{name}.py", "print('own')")
    cli("grade", "course/set.yaml", "class", "--out", "out")
    assert "ann,100,100,200" in (tmp_path / "out/grades.csv").read_text()
    swapped = cli("grade", "class", "course/set.yaml", "--out", "out")
    assert swapped.returncode == 2 and "YAML file first" in swapped.stderr


@pytest.mark.parametrize(
    "tail",
    ["print(x)", "print(x, file=__import__('sys').stderr)", "raise ValueError(x)", "exit(x % 256)"],
)
def test_feedback_shows_nothing_of_a_hidden_test(grade, write, tmp_path, tail):
    write(
        "class/ann/double.py", f"x = int(input())\nif x < 100:\n    print(2 * x)\nelse:\n    {tail}"
    )
    grade()
    page = (tmp_path / "out/feedback/ann.html").read_text()
    assert "Test large-1" in page and "This test is hidden." in page
    for leak in SECRET, str(2 * int(SECRET)), f"status {int(SECRET) % 256}":
        assert leak not in page
    assert "0 files judged" in grade("--reveal").stdout
    assert SECRET in (tmp_path / "out/feedback/ann.html").read_text()


def test_feedback_teaches_and_the_overview_sums_up(grade, write, tmp_path):
    for student in "ann", "bob":
        write(f"class/{student}/double.py", f"{CAPPED}# {student}")
    write("class/<img src=x>/double.py", "print('<script>')")
    report = grade().results["students"][1]["problems"]["double"]["report"]
    # The smallest failing input, 5, happens to be a hidden test.
    assert report["counterexample"]["input"] == "6\n"
    page = (tmp_path / "out/feedback/ann.html").read_text()
    assert (
        "Do not cap the result." in page and "Smallest failing input" in page and "bob" not in page
    )
    overview = (tmp_path / "out/overview.html").read_text()
    assert '<td>Do not cap the result.</td><td class="number">2</td>' in overview
    assert '<td>large-1</td><td class="number">3</td>' in overview
    assert "3 with 0, 0 with 100" in overview
    for file in (tmp_path / "out").rglob("*.html"):
        assert "<img" not in file.read_text() and "<script" not in file.read_text()


def test_only_what_changed_is_graded_again(grade, write):
    for student in "ann", "bob":
        write(f"class/{student}/double.py", f"{DOUBLE}# {student}")
        write(f"class/{student}/echo.py", f"{ECHO}# {student}")
    assert "(4 files judged)" in grade().stdout
    assert "(0 files judged, 4 unchanged)" in grade().stdout
    write("class/bob/double.py", SMALL_ONLY)
    assert "(1 file judged, 3 unchanged)" in grade().stdout
    write("problems/echo/tests/1.ans", "b\n")
    done = grade()
    assert "(2 files judged, 2 unchanged)" in done.stdout and done.grades["bob"] == [
        "40",
        "0",
        "40",
    ]
    assert "(4 files judged)" in grade("--regrade").stdout


def test_an_edited_gradebook_is_never_overwritten(grade, write, tmp_path):
    write("class/ann/double.py", DOUBLE)
    grade()
    write("out/grades.csv", "student,total\nann,120\n")
    done = grade()
    assert done.returncode == 2 and "edited since" in done.stderr and done.grades["ann"] == ["120"]


def test_a_judge_error_is_flagged_and_tried_again(grade, write):
    write("class/ann/echo.py", ECHO)
    write("class/bob/echo.py", "print('b')")
    write("class/bob/double.py", DOUBLE)
    checker = "def check(test, output, answer):\n    assert output.word() == 'a'"
    write("problems/echo/checker.py", checker)
    for unchanged in "", ", 2 unchanged":
        done = grade()
        assert done.returncode == 3 and "JE on echo" in done.stdout
        assert f"judged{unchanged})" in done.stdout
        assert (done.grades["ann"], done.grades["bob"]) == (["0", "100", "200"], ["100", "", ""])


def test_a_passing_judge_error_costs_nothing(grade, write):
    write("class/ann/echo.py", ECHO)
    flaky = "import random\ndef check(test, output, answer):\n    output.word()\n    assert random.random() < 0.6"
    write("problems/echo/checker.py", flaky)
    for number in range(40):
        write(f"class/s{number}/echo.py", f"{ECHO}# {number}")
    totals = [cells[2] for student, cells in grade().grades.items() if student != "student"]
    # One try would leave about 16 ungraded, and three leave about 3.
    assert set(totals) <= {"200", ""} and totals.count("") < 12


def test_no_submission_can_read_or_change_another(grade, write, tmp_path):
    prying = f"""
        import glob, os, sys
        up = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
        seen = glob.glob(up + "/*") + glob.glob("../*") + os.listdir(".")
        for path in {[str(tmp_path / it) for it in ("class/ann/echo.py", "out/results.sqlite")]}:
            for mode in "rb", "ab":
                try:
                    seen.append(open(path, mode))
                except OSError:
                    pass
        open("left-behind", "w").close()
        print(seen or input())
    """
    write("class/ann/echo.py", ECHO)
    for student in "bob", "cy":
        write(f"class/{student}/echo.py", f"{prying}    # {student}")
    assert {cells[1] for cells in grade("-j", "1").grades.values()} == {"echo", "100"}


def test_after_a_kill_it_goes_on_where_it_stopped(grade, write, judge_command, tmp_path):
    for number in range(30):
        write(f"class/s{number}/echo.py", f"import time\ntime.sleep(0.2)\n{ECHO}# {number}")
    command = [*judge_command, "grade", "set.yaml", "class", "--out", "out", "-j", "1"]
    with subprocess.Popen(command, cwd=tmp_path) as first:
        log, sizes = tmp_path / "out/results.sqlite-wal", set()
        while len(sizes) < 8 and first.poll() is None:  # it grows with every result
            time.sleep(0.25)
            sizes.add(log.stat().st_size if log.exists() else 0)
        first.send_signal(signal.SIGSTOP)
        assert "Another `judge grade`" in grade().stderr
        first.kill()
    with sqlite3.connect(tmp_path / "out/results.sqlite") as database:
        (kept,) = database.execute("SELECT count(*) FROM results").fetchone()
    database.close()
    done = grade()
    assert 0 < kept < 30 and f"({30 - kept} files judged, {kept} unchanged)" in done.stdout
    assert {cells[2] for cells in done.grades.values()} == {"total", "200"}


@pytest.mark.parametrize(
    ("submissions", "out", "words"),
    [
        ("absent", "out", "There is no absent"),
        ("class", "class", "their own --out"),
        ("class", "out", "STUDENT/PROBLEM.py"),
        ("class", "set.yaml/out", "set.yaml is a file"),
    ],
)
def test_bad_requests(grade, tmp_path, submissions, out, words):
    (tmp_path / "class").mkdir()
    done = grade(submissions=submissions, out=out)
    assert done.returncode == 2 and words in done.stderr


def test_damaged_zips_never_crash_the_reader(tmp_path):
    rng, outcomes = random.Random(3), set()
    inner = zip_of({"double.py": DOUBLE * 9}, zipfile.ZIP_DEFLATED)
    for _ in range(600):
        is_inner = rng.random() < 0.5
        content = bytearray(inner if is_inner else zip_of({"ann/hw.zip": inner}))
        for _ in range(rng.randint(1, 3)):
            content[rng.randrange(len(content))] = rng.choice([0, 1, 12, 14, 128, 255])
        (path := tmp_path / "class.zip").write_bytes(
            zip_of({"ann/hw.zip": bytes(content)}) if is_inner else content
        )
        try:
            download = Download(path)
        except JudgeError:
            assert not is_inner  # one student's zip stops nobody else
            outcomes.add("refused")
            continue
        with contextlib.closing(download):
            for name in download:
                try:
                    download.read(name, 1000)
                    outcomes.add("read")
                except JudgeError:
                    outcomes.add("listed")
    assert outcomes == {"read", "listed", "refused"}


def test_a_students_endless_zip_is_listed(grade, write):
    layer = zip_of({f"{it}.py": "#" * 500_000 for it in range(20)}, zipfile.ZIP_DEFLATED)
    write("class/ann/hw.zip", zip_of({f"{it}.zip": layer for it in range(100)}))
    write("class/bob/echo.py", ECHO)
    done = grade()
    assert (done.grades["ann"][2], done.grades["bob"][2]) == ("", "200")
    assert "over 64 MiB" in done.stdout


def test_a_killed_launcher_costs_no_grade(write, judge_command, tmp_path):
    for number in range(12):
        write(
            f"class/s{number}/echo.py",
            f"import time\nopen('started', 'w')\ntime.sleep(0.2)\n{ECHO}# {number}",
        )
    (temporary := tmp_path / "tmp").mkdir()
    command = [*judge_command, "grade", "set.yaml", "class", "--out", "out"]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | {"TMPDIR": str(temporary)}) as it:
        wait_until(lambda: list(temporary.rglob("started")))
        for pid in processes_under(temporary):
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        try:
            assert it.wait(120) == 0
        finally:
            it.kill()
    assert (tmp_path / "out/grades.csv").read_text().count(",200") == 12


def test_a_terminal_shows_the_time_left(write, judge_command, tmp_path):
    for number in range(8):
        write(f"class/s{number}/echo.py", f"import time\ntime.sleep(0.3)\n{ECHO}# {number}")
    command = [*judge_command, "grade", "set.yaml", "class", "--out", "out", "-j", "1"]
    settings = {"cwd": tmp_path, "env": os.environ | {"TERM": "xterm"}}
    shown = on_a_terminal(lambda it: subprocess.Popen(command, stdout=it, stderr=it, **settings))
    assert re.search(r"Grading .*/8  0:\d\d left", shown)


def test_names_in_any_script_survive_an_ascii_locale(grade, write, tmp_path):
    write("class/Zoë/echo.py", ECHO)
    write("roster.csv", "Zoë\n王芳\n")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = grade("--roster", "roster.csv", env=ascii_only)
    assert (done.grades["Zoë"][2], done.grades["王芳"][2]) == ("200", "0")
    assert (tmp_path / "out/feedback/王芳.html").exists()
