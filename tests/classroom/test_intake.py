import re
import shlex
import time
import unicodedata

import pytest
from classes import taken_in

from judge.classroom.intake.answers import Holds
from judge.errors import UsageError

UUID = "0b9d6c1e-5f3a-4c7e-9a21-3d8e7f6a5b4c"


@pytest.fixture
def sort(tmp_path):
    """Each file holds a different program, unless its content is given."""

    def run(files, **options):
        if not isinstance(files, dict):
            files = {path: f"int main() {{ return {hash(path)}; }}" for path in files}
        return taken_in(tmp_path, files, **options)

    return run


def answers(hand_ins):
    return {
        (student.label, problem): answer.file
        for student in hand_ins.students
        for problem, answer in student.answers.items()
    }


def doubts(hand_ins):
    return {it.path: it for listed in hand_ins.doubts.values() for it in listed}


@pytest.mark.parametrize(
    ("path", "student", "is_late"),
    [
        ("ann/PCA.PY", "ann", False),
        ("ann/principal-components (2).cpp", "ann", False),
        ("ann/pca-1 (2).py", "ann", False),
        ("ann/pca/src/Main.java", "ann", False),
        ("ann/hw.zip/src/pca.py", "ann", False),
        ("ann/pca.zip/main.py", "ann", False),
        ("ann/venv/pca.py", "ann", False),
        ("pca/ann/main.py", "ann", False),
        ("ann.zip/ann/pca.py", "ann", False),
        ("submissions/ann/pca.py", "ann", False),
        ("hw1/ann/pca.py", "ann", False),
        ("ann.o/pca.py", "ann.o", False),
        ("学生/pca.py", "学生", False),
        (unicodedata.normalize("NFD", "zoë/pca.py"), "zoë", False),
        ("leeann_12_345_pca-1.py", "leeann", False),
        ("all/leeann_LATE_12_345_pca.py", "leeann", True),
        ("lee--ann_late_12_345_pca.py", "lee--ann", True),
        ("Lee_Ann_12_345_pca.py", "Lee_Ann", False),
        ("team3_12_345_hw.zip/src/pca.py", "team3", False),
        ("LATE_anon_aB3xZ_345_pca.py", "anon", True),
        ("Ann Lee_7_assignsubmission_file_/pca.py", "Ann Lee", False),
        ("CS1-HW-9/Ann Lee_7_assignsubmission_file/pca.py", "Ann Lee", False),
        ("Ann Lee_7_assignsubmission_file_pca.py", "Ann Lee", False),
        ("Ann Lee_7_assignsubmission_file_hw.zip/pca.py", "Ann Lee", False),
        ("Default group_assignsubmission_file/pca.py", "Default group", False),
    ],
)
def test_a_name_gives_its_student_and_problem(sort, path, student, is_late):
    [found] = sort([path]).students
    assert (found.label, found.answers["pca"][:2]) == (student, (path, is_late))


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        ("x/ann/pca.py x/bob/Pca.java x/notes.txt", "ann bob"),
        ("x/y/ann/pca.py x/y/bob/pca.py", "ann bob"),
        ("x/pca.py x/ann/pca.py x/bob/pca.py", "ann bob"),
        ("class/ class/ann/ class/ann/pca.py class/bob/", "ann bob"),
        ("pca/ann/a.py pca/bob/a.py edit_distance/ann/a.py", "ann bob"),
        ("ann/MyProject/pca.py bob/bob_hw/pca.py", "ann bob"),
        ("x/ann.zip/pca.py x/bob.zip/pca.py", "ann bob"),
        ("x/1001/pca.py x/1002/pca.py", "1001 1002"),
        ("x/lab1/ann/pca.py x/lab2/bob/pca.py", "ann bob"),
        ("cs_101_2_all/ann/pca.py cs_101_2_all/bob/pca.py", "ann bob"),
        ("section1/ann/pca.py section2/bob/pca.py", "ann bob"),
        ("x/section1/ann/pca.py x/section2/bob/pca.py", "ann bob"),
        ("section1/ann/pca.py section2/ann/pca.py", "section1/ann section2/ann"),
        ("red/ann/pca.py red/bob/pca.py blue/cy/pca.py blue/di/pca.py", "ann bob cy di"),
        ("ann/pca/Main.java ann/edit_distance/Main.java", "ann"),
        ("ann/part1/pca.py ann/part2/edit_distance.py", "ann"),
        ("ann/src/pca.py bob/stuff/pca.py", "ann bob"),
        ("ann/a/pca.py ann/b/edit_distance.py bob/a/pca.py bob/b/edit_distance.py", "ann bob"),
        ("ann/hw_1_2_final.py bob/hw_1_2_final.py", "ann bob"),
        ("ann/work_2024_10_05_final.py", "ann"),
        ("Ann/pca.py ann/edit_distance.py", "Ann"),
        ("ann/Thumbs.db __MACOSX/bob/._pca.py leecy_1_2_pca.pyc", "ann leecy"),
        ("x/leeann_1_2_pca.py x/leeann_3_4_pca.py x/bob/pca.py", "bob leeann_(1) leeann_(3)"),
        ("x/Ann_1_assignsubmission_file/ x/Ann_1_assignsubmission_file/pca.py", "Ann"),
    ],
)
def test_students_are_found_at_the_right_depth(sort, paths, names):
    assert [it.label.replace(" ", "_") for it in sort(paths.split()).students] == names.split()


@pytest.mark.parametrize(
    ("paths", "as_student", "as_section"),
    [
        ("ann/sums/pca.py ann/words/edit_distance.py bob/pca.py", "ann bob", "bob sums words"),
        ("x/ann/pca.py x/bob/edit_distance.py", "x", "ann bob"),
        ("ann/pca.py extra/ann/pca.py", "ann extra", "ann extra/ann"),
        ("x/it's/a/pca.py x/it's/b/pca.py x/bob/pca.py", "bob it's", "a b bob"),
        ("red.zip/ann/pca.py red.zip/bob/edit_distance.py cy/pca.py", "cy red", "ann bob cy"),
    ],
)
def test_two_readings_are_named_and_either_can_be_stated(sort, paths, as_student, as_section):
    with pytest.raises(UsageError, match="Cannot tell whether") as stop:
        sort(paths.split())
    choices = re.findall("add: (.*)", str(stop.value))
    for options, names in zip(choices, (as_student, as_section), strict=True):
        students = sort(paths.split(), layouts=shlex.split(options)[1::2]).students
        assert [it.label for it in students] == names.split()


@pytest.mark.parametrize(
    ("layout", "path"),
    [
        ("*/{student}/", "anything/ann/edit_distance.py"),
        ("{student}", "ann/a/b/edit_distance.py"),
        ("{problem}/{student}.*", "Edit-Distance/ann.py"),
        ("{student}_{problem}.py", "ann_edit_distance.py"),
        ("hw-{student}/", "hw-ann.zip/edit_distance.py"),
    ],
)
def test_a_stated_layout(sort, layout, path):
    assert answers(sort([path], layouts=[layout])) == {("ann", "edit_distance"): path}


@pytest.mark.parametrize("layout", ["student/", "{student}/{student}", "{student}/{task}"])
def test_a_layout_needs_one_student(sort, layout):
    with pytest.raises(UsageError, match="must have"):
        sort(["ann/pca.py"], layouts=[layout])


@pytest.mark.parametrize(
    ("stem", "problem"),
    [("P1", "p1"), ("p1-1", "p1"), ("p1_2", "p1-2"), ("p1 (2)", "p1"), ("p1-2-1", "p1-2")],
)
def test_an_id_that_ends_in_a_number_beats_a_version(sort, stem, problem):
    titles = dict.fromkeys(["p1", "p11", "p12", "p1-2"], "")
    assert list(answers(sort([f"ann/{stem}.py"], titles=titles))) == [("ann", problem)]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("ann/pca.py", "ann/pca-1.py"),
        ("ann/pca (9).py", "ann/pca (10).py"),
        ("ann/hw.zip/pca-3.py", "ann/hw (2).zip/pca.py"),
        ("ann/pca/main.py", "ann/pca/main-1.py"),
        ("ann/pca/main.cpp", "ann/pca (2)/main.cpp"),
        ("ann/pca-7.py", f"ann/pca-{UUID}.py"),
        ("leeann_1_99_pca-2.py", "leeann_1_100_pca.py"),
        (f"leeann_1_99_pca-{UUID}.py", f"leeann_1_100_pca-{UUID.replace('b', 'a')}.py"),
        ("leeann_1_99_hw.zip/pca.py", "leeann_1_100_hw-1.zip/pca.py"),
    ],
)
def test_the_later_version_wins(sort, earlier, later):
    hand_ins = sort([later, earlier])
    assert list(answers(hand_ins).values()) == [later]
    assert (hand_ins.superseded, doubts(hand_ins)) == ([earlier], {})


@pytest.mark.parametrize(
    "paths",
    [
        ["ann/pca.cpp", "ann/pca.py"],
        ["ann/old/pca-1.py", "ann/pca.py"],
        ["ann/pca/a.py", "ann/pca/b.py"],
        ["ann/pca.py", "ann/pca/main.py"],
    ],
)
def test_equal_candidates_are_undecided_unless_identical(sort, paths):
    assert doubts(sort(paths))[", ".join(paths)].holds == {"pca": Holds.ALWAYS}
    copies = sort(dict.fromkeys(paths, "same()"))
    assert (len(answers(copies)), len(copies.superseded)) == (1, 1)


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("ann/edit_distanse.py", "rename it to edit_distance.py."),
        ("ann/pca.py.txt", "as pca.py."),
        ("ann/pca.ipynb", "not a notebook that Jupyter could open"),
        ("ann/pca", "no suffix"),
        ("ann/hw.rar", "archive"),
        ("ann/edit_distance/pca.py", "its folder says edit_distance"),
        ("ann/venv/Scripts/pca.py", "a tool's file"),
        ("ann/.ipynb_checkpoints/pca-checkpoint.py", "a tool's file"),
        ("ann/pca.py~", "a tool's file"),
        ("pca.py", "no student's folder"),
        ("pca/ann.py", "no student's folder"),
        ("leeann_12_link.html", "a link"),
        ("Ann_7_assignsubmission_onlinetext_/onlinetext.html", "typed text"),
    ],
)
def test_an_unmatched_file_is_listed_with_a_reason(sort, path, reason):
    [doubt] = doubts(sort([path, "bob/pca.py"])).values()
    assert doubt.path == path and reason in doubt.reason and doubt.holds


@pytest.mark.parametrize(
    ("chosen", "other", "holds"),
    [
        ("ann/pca.py", "ann/pca_fixed.py", Holds.ALWAYS),
        ("ann/pca.py", "ann/pca - Copy.py", Holds.ALWAYS),
        ("ann/pca.py", "ann/MyPcaV2.java", Holds.ALWAYS),
        ("ann/pca.py", "ann/final_principal_components.py", Holds.ALWAYS),
        ("ann/pca.py", "ann/pca.py.txt", Holds.ALWAYS),
        ("ann/pca.py", "ann/new.rar", Holds.ALWAYS),
        ("leeann_1_10_pca.py", "leeann_1_11_pac.py", Holds.ALWAYS),
        ("leeann_1_10_pca.py", "leeann_1_9_pca_v2.py", Holds.IF_NOT_FULL),
        ("leeann_1_10_pca.py", "leeann_1_9_pca.cpp", Holds.IF_NOT_FULL),
        ("ann/pca.py", "ann/test.py", Holds.IF_NOT_FULL),
        ("ann/pca.py", "ann/pca.txt", Holds.IF_NOT_FULL),
        ("ann/pca.py", "ann/pca.rb", Holds.IF_NOT_FULL),
        ("ann/pca.py", "ann/edit_distance_v2.py", Holds.IF_NOT_FULL),
        ("ann/pca/main.py", "ann/pca/solution.py", Holds.IF_NOT_FULL),
        ("ann/pca/main.cpp", "ann/pca/solution.cpp", Holds.IF_NOT_FULL),
        ("ann/pca.py", "ann/venv/bin/pca.py", Holds.IF_NOT_FULL),
        ("ann/pca.py", "ann/pca.pdf", None),
        ("ann/pca.py", "ann/README.md", None),
    ],
)
def test_another_file_holds_the_marks_that_it_could_change(sort, chosen, other, holds):
    hand_ins = sort([chosen, other])
    assert list(answers(hand_ins).values()) == [chosen]
    assert doubts(hand_ins)[other].holds.get("pca") == holds


def test_prose_tests_and_empty_files_hold_nothing(sort):
    files = {
        "notes.txt": "It takes O(n log(n)).",
        "test_pca.py": "import pytest",
        "__init__.py": "",
    }
    listed = doubts(sort({f"ann/{name}": it for name, it in (files | {"pca.py": "1"}).items()}))
    assert [it.holds for it in listed.values()] == [{}, {}, {}]


def test_clutter_is_ignored(sort):
    clutter = "._pca.py Thumbs.db .git/hooks/pca.py __pycache__/a.pyc A.class pca.py~ pyvenv.cfg"
    clutter += " bin/a.py e/pyvenv.cfg e/Lib/a.py venv/lib/site-packages/x/edit_distance.py"
    hand_ins = sort(["ann/pca.py", *(f"ann/{name}" for name in clutter.split())])
    assert (answers(hand_ins), doubts(hand_ins)) == ({("ann", "pca"): "ann/pca.py"}, {})


@pytest.mark.parametrize("pattern", ["run.py", "*/run.*", "ann/given", "given/"])
def test_files_can_be_ignored(sort, pattern):
    assert not doubts(sort(["ann/pca.py", "ann/given/run.py"], ignored=[pattern]))


def test_any_name_will_do_in_a_set_of_one_problem(sort):
    paths = ["ann/a.py", "bob/a.py", "bob/b.py", "cy/a.py", "cy/pca.py", "di/a.py", "di/main.py"]
    hand_ins = sort(paths, titles={"pca": "PCA"})
    assert list(answers(hand_ins).values()) == ["ann/a.py", "cy/pca.py", "di/main.py"]
    assert list(doubts(hand_ins)) == ["bob/a.py, bob/b.py", "cy/a.py", "di/a.py"]


@pytest.mark.parametrize(
    ("other", "roster"),
    [("late/ann/pca.py", None), ("anm/pca.py", "ann"), ("ann_lee/pca.py", "ann")],
)
def test_work_under_a_like_name_holds_a_students_mark(sort, other, roster):
    students = sort(["ann/pca.py", other], roster=roster).students
    [doubt] = next(it for it in students if it.label == "ann").doubts
    assert doubt.holds["pca"] == Holds.IF_NOT_FULL


@pytest.mark.parametrize(
    ("paths", "roster", "owner"),
    [
        (["zed/1/pca.py", "bob/edit_distance.py"], "id,name\n1,ann\n2,bob", "zed"),
        (["max/pca.py"], "max", "max"),
        (["max_12_345_pca.py"], None, "max"),
    ],
)
def test_a_name_that_could_be_something_elses(sort, paths, roster, owner):
    found = answers(sort(paths, titles={"pca": "", "max": "", "edit_distance": ""}, roster=roster))
    assert found[owner, "pca"] == paths[0]


def test_another_classs_roster_is_refused(sort):
    with pytest.raises(UsageError, match="Over 500 names"):
        sort([f"s{number}/pca.py" for number in range(501)], roster="ann")


def test_a_large_class_is_sorted_quickly(sort):
    titles = {f"p{number}": f"Title {number}" for number in range(10)}
    paths = [f"all/student{number}/{name}.py" for number in range(1500) for name in titles]
    start = time.process_time()
    assert len(answers(sort(paths, titles=titles))) == 15_000
    assert time.process_time() - start < 10
