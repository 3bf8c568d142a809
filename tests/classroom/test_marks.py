"""Through the real command: right work gets its mark, or the mark is held until it can."""

import json
import re
import shlex
import shutil

import pytest
from classes import zip_of

pytestmark = [pytest.mark.confined, pytest.mark.usefixtures("course")]

DOUBLE, ECHO = "print(2 * int(input()))\n", "print(input())\n"
DOUBLE_IN_JAVA = "System.out.println(2 * new java.util.Scanner(System.in).nextLong());"
STARTER = "# Write your answer here.\nprint()\n"
NOTEBOOK = json.dumps(
    {
        "nbformat": 4,
        "metadata": {},
        "cells": [{"cell_type": "code", "metadata": {}, "source": DOUBLE}],
    }
)
CANVAS = """
    Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (77)
        Points Possible,,,,,300
    "Lee, Ann",4711,s1,alee,A,
    "Park, Jo",4721,s2,jpark,A,
    "Ray, Bob",4731,s3,bray,A,
    "Student, Test",4799,,0f3a,A,
"""
MOODLE = """
    Identifier,Full name,Email address,Status,Grade
    Participant 11,"Lee, Ann",alee@example.org,,
    Participant 13,"Park, Jo",jpark@example.org,,
    Participant 12,"Ray, Bob",bray@example.org,,
"""


@pytest.fixture
def hand_in(write):
    def write_files(files):
        for path, content in files.items():
            write(f"class/{path}", content)

    return write_files


def doubles(done):
    return {student: cells[0] for student, cells in done.grades.items() if student != "student"}


def follow(query, folder):
    """Does to the files what the remedy for an answer says, and no more."""
    file, reason = folder / query["path"], query["reason"].replace("PROBLEM", "double")
    if removed := re.search(r"remove (\S+) and", reason):
        (folder / removed[1]).unlink()
    elif "remove any other answer" in reason:
        for other in folder.rglob("*double.py"):
            other.unlink()
    if renamed := re.search(r"rename it to (\S+)\.", reason):
        file.rename(file.with_name(renamed[1]))
    elif replaced := re.search(r"replace it with its code, as (\S+)\.", reason):
        file.unlink()
        file.with_name(replaced[1].replace("SUFFIX", "py")).write_text(DOUBLE)
    elif saved := re.search(r"save its code as (\S+) at the top", reason):
        file.unlink()
        (folder / query["student"] / saved[1]).write_text(DOUBLE)
    else:
        assert "a folder of the same name" in reason
        file.unlink()
        file.mkdir()
        (file / "double.py").write_text(DOUBLE)


@pytest.mark.parametrize(
    "files",
    [
        {"parkjo_4721_90300_double.py": STARTER, "parkjo_4721_90400_duble.py": DOUBLE},
        {"parkjo_4721_90400_double.py": STARTER, "parkjo_4721_90300_solution.py": DOUBLE},
        {"parkjo_4721_text.html": "<p>It is in the box.</p>"},
        {"parkjo_4721_90300_hw.rar": "Rar!"},
        {"ann/double.py": STARTER, "ann/solution.py": DOUBLE},
        {"ann/double.py": STARTER, "ann/double.txt": DOUBLE},
        {"ann/double.py": STARTER, "ann/week1.ipynb": NOTEBOOK},
        {"ann/double/main.py": STARTER, "ann/double/mine.py": DOUBLE},
        {"ann/venv/Scripts/double.py": DOUBLE},
        {"Ann_7_assignsubmission_file_double.py.txt": DOUBLE},
    ],
    ids=" ".join,
)
def test_a_mark_is_held_until_its_remedy_is_followed(grade, hand_in, tmp_path, files):
    hand_in(files)
    done = grade()
    assert (done.returncode, list(doubles(done).values())) == (1, [""])
    [query] = done.results["to_check"]
    follow(query, tmp_path / "class")
    done = grade()
    assert (done.returncode, list(doubles(done).values())) == (0, ["100"])


def test_a_file_that_is_no_answer_holds_nothing_once_ignored(grade, hand_in):
    hand_in({"ann/double.py": STARTER, "ann/hw.zip": zip_of({"given.py": ECHO})})
    assert "--ignore" in grade().stdout
    done = grade("--ignore", "ann/hw.zip/given.py")
    assert (done.returncode, doubles(done)) == (0, {"ann": "0"})


def test_documents_hold_nothing_and_a_venv_hides_no_answer(grade, hand_in):
    hand_in({"ann/venv/double.py": DOUBLE, "ann/README.md": "Run main()", "bob/double.pdf": "%PDF"})
    done = grade()
    assert (done.returncode, doubles(done)) == (0, {"ann": "100", "bob": "0"})
    assert [it["path"] for it in done.results["to_check"]] == ["ann/README.md", "bob/double.pdf"]


def test_folders_that_can_be_read_in_two_ways_stop_the_run(grade, hand_in):
    hand_in({"ann/sums/double.py": DOUBLE, "ann/words/echo.py": ECHO, "bob/echo.py": ECHO})
    stop = grade()
    assert stop.returncode == 2 and "whether ann is a student" in stop.stderr
    done = grade(*shlex.split(re.search("add: (.*)", stop.stderr)[1]))
    assert (done.returncode, doubles(done)) == (0, {"ann": "100", "bob": "0"})


@pytest.mark.parametrize(
    ("path", "roster", "first"),
    [
        ("Team Rocket_12_assignsubmission_file/double.py", MOODLE, ""),
        ("teamrocket_4711_90300_double.py", CANVAS, "100"),
    ],
)
def test_a_groups_mark_reaches_its_members_only(grade, hand_in, write, path, roster, first):
    hand_in({path: DOUBLE})
    file = write("roster.csv", roster)
    done = grade("--roster", file)
    marks = doubles(done)
    assert (done.returncode, marks["Lee, Ann"], marks["Park, Jo"], marks["Ray, Bob"]) == (
        1,
        first,
        "",
        "",
    )
    as_advised = re.search("headed 'group', write '(.*?)'", done.results["to_check"][0]["reason"])[
        1
    ]
    header, *rows = file.read_text().splitlines()
    for group in as_advised, "Team Rocket":
        marked = [f"{it},{group}" if re.search("Lee|Park", it) else it for it in rows]
        done = grade("--roster", write("roster.csv", "\n".join([f"{header},group", *marked])))
        assert doubles(done) == {"Lee, Ann": "100", "Park, Jo": "100", "Ray, Bob": "0"}
        assert done.returncode == 0


def test_groups_share_no_mark_where_everyone_hands_in_alone(grade, hand_in, write):
    write("roster.csv", "name,group\nann,A\nbob,A\ncy,A")
    hand_in({"ann/double.py": DOUBLE})
    assert doubles(grade("--roster", "roster.csv")) == {"ann": "100", "bob": "", "cy": ""}
    hand_in({"bob/double.py": STARTER})
    assert doubles(grade("--roster", "roster.csv")) == {"ann": "100", "bob": "0", "cy": "0"}


def test_a_bare_number_matches_nobody(grade, hand_in, write):
    hand_in({"Cy Fox_2_assignsubmission_file/double.py": DOUBLE})
    done = grade("--roster", write("roster.csv", "ID,Name\n1,Ann\n2,Bob\n"))
    assert (done.returncode, doubles(done)) == (1, {"Ann": "", "Bob": "", "Cy Fox": "100"})
    newcomer = re.search("add a student called '(.*)'", done.results["to_check"][0]["reason"])[1]
    done = grade("--roster", write("roster.csv", f"ID,Name\n1,Ann\n2,Bob\n,{newcomer}"))
    assert (done.returncode, doubles(done)) == (0, {"Ann": "0", "Bob": "0", newcomer: "100"})


def test_canvas_test_student_and_its_eighth_upload(grade, hand_in, write):
    hand_in(
        {
            "studenttest_4799_90100_double.py": DOUBLE,
            "leeann_4711_90200_double-7.py": STARTER,
            "leeann_4711_90300_double-0b9d6c1e-5f3a-4c7e-9a21-3d8e7f6a5b4c.py": DOUBLE,
        }
    )
    done = grade("--roster", write("roster.csv", CANVAS))
    assert doubles(done) == {"Lee, Ann": "100", "Park, Jo": "0", "Ray, Bob": "0"}
    assert (done.returncode, doubles(grade(out="alone"))) == (0, {"leeann": "100"})


@pytest.mark.needs("g++", "javac")
def test_a_program_of_several_files_is_judged_as_submit_judges_it(grade, hand_in, cli):
    python = "from utils import twice\nprint(twice(int(input())))"
    helper = "def twice(x): return int(open(__file__[:-8] + 'factor.txt').read()) * x"
    cpp = '#include <cstdio>\n#include "aid.h"\nint main() { long x; scanf("%ld", &x); printf("%ld", twice(x)); }'
    units = {"aid.h": "long twice(long);", "aid.cpp": "long twice(long x) { return 2 * x; }"}
    java = "public class Main { public static void main(String[] a) { Aid.run(); } }"
    aid = f"class Aid {{ static void run() {{ {DOUBLE_IN_JAVA} }} }}"
    programs = {
        "ivy/double/": {"main.py": python, "utils.py": helper, "factor.txt": "2"},
        "jan/double/": {"solve.cpp": cpp, **units},
        "kim/": {"double.py": python, "utils.py": helper, "factor.txt": "2"},
        "lou/": {"double.cpp": cpp, **units},
        "max/": {"double.java": java, "Aid.java": aid},
        "ned_1_90300_": {"double-2.py": python, "utils-1.py": helper, "factor-1.txt": "2"},
    }
    for start, files in programs.items():
        hand_in({start + name: content for name, content in files.items()})
    done = grade()
    assert list(doubles(done).values()) == ["100"] * 6 and not done.results["to_check"]
    hand_in({"ivy/double/factor.txt": "3"})
    done = grade()
    assert "(1 file judged" in done.stdout
    report = done.results["students"][0]["problems"]["double"]["report"]
    alone = cli("submit", "double", "class/ivy/double", "--json").json
    assert [report[it] for it in ("verdict", "file", "groups")] == [
        alone[it] for it in ("verdict", "file", "groups")
    ]


@pytest.mark.needs("javac")
def test_a_sources_encoding_costs_no_mark(grade, hand_in):
    java = f"// José\nclass A {{ public static void main(String[] a) {{ {DOUBLE_IN_JAVA} }} }}"
    for encoding in "cp1252", "gbk", "utf-16":
        hand_in({f"{encoding}-py/double.py": f"# José\n{DOUBLE}".encode(encoding)})
        hand_in({f"{encoding}-java/double.java": java.encode(encoding)})
    done = grade()
    assert (done.returncode, list(doubles(done).values())) == (0, ["100"] * 6)


def zip_from_windows(names, encoding):
    """zipfile itself would write the names as UTF-8, and say so."""
    stand_ins = {chr(65 + at) * len(it.encode(encoding)) + "/d": it for at, it in enumerate(names)}
    content = zip_of({f"{it}ouble.py": DOUBLE for it in stand_ins})
    for stand_in, name in stand_ins.items():
        content = content.replace(stand_in.encode(), f"{name}/d".encode(encoding))
    return content


@pytest.mark.parametrize(
    ("names", "in_zip", "in_roster"),
    [
        (["王芳", "李明", "张伟"], "gbk", "gbk"),
        (["Иванов", "Петрова"], "cp866", "cp1251"),
        (["José García", "Zoë Müller"], "cp850", "cp1252"),
        (["王芳", "Zoë"], "utf-8", "utf-16"),
    ],
)
def test_names_in_older_encodings(grade, write, names, in_zip, in_roster):
    write("roster.csv", "\r\n".join(["Name", *names]).encode(in_roster))
    download = write("class.zip", zip_from_windows(names, in_zip))
    done = grade("--roster", "roster.csv", submissions=download)
    assert (done.returncode, doubles(done)) == (0, dict.fromkeys(names, "100"))


def test_a_guessed_encoding_is_named_and_can_be_stated(grade, hand_in, write):
    hand_in({"Hélène/double.py": DOUBLE})
    write("roster.csv", "name\nHélène\n".encode("cp1252"))
    assert "--encoding cp1252" in " ".join(grade("--roster", "roster.csv").stdout.split())
    done = grade("--roster", "roster.csv", "--encoding", "Windows-1252")
    assert (doubles(done), done.results["to_check"]) == ({"Hélène": "100"}, [])
    for unknown in "klingon", "rot13":
        refused = grade("--roster", "roster.csv", "--encoding", unknown)
        assert refused.returncode == 2 and unknown in refused.stderr


def test_a_heading_is_no_student(grade, hand_in, write, tmp_path):
    hand_in({"Ann Lee/double.py": DOUBLE})
    right = {"Ann Lee": "100", "Bob Ray": "0"}
    assert doubles(grade("--roster", write("roster.csv", "Nom\nAnn Lee\nBob Ray"))) == right
    shutil.rmtree(tmp_path / "out")
    stop = grade("--roster", write("roster.csv", "Jina\nAnn Lee\nBob Ray"))
    assert stop.returncode == 2 and "may be a heading" in stop.stderr
    assert doubles(grade("--roster", write("roster.csv", "student\nAnn Lee\nBob Ray"))) == right


def test_a_hidden_test_with_odd_spacing_is_withheld(grade, hand_in, problem, write, tmp_path):
    files = {
        "generators.py": "def pair(rng):\n    return f'{rng.randint(6, 7)} {rng.randint(6, 7)}'",
        "solutions/right.py": "print(sum(map(int, input().split())))",
    }
    settings = "stress: {generator: pair}\nsolutions: [{file: right.py}]"
    problem(settings, [("7 7 \n", "14\n")], files, name="sum")
    write("set.yaml", "title: Sums\nproblems: [sum]")
    hand_in({"ann/sum.py": "print(min(13, sum(map(int, input().split()))))"})
    assert grade().grades["ann"] == ["0", "0"]
    assert "7 7" not in (tmp_path / "out/feedback/ann.html").read_text().partition("<body")[2]
