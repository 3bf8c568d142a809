import random

import pytest

from judge.classroom.intake.course_systems import Sender, System
from judge.classroom.intake.matching import match
from judge.classroom.intake.roster import SIZE_LIMIT_MB, Roster, read_roster
from judge.classroom.intake.roster_index import RosterIndex
from judge.errors import UsageError

CANVAS = """Student,ID,SIS Login ID,Section,HW (5)
,,,,Manual Posting
    Points Possible,,,,10.00
"Lee, Ann",11,alee,A,
"Núñez-Roe, Zoë",12,znunez,A,
"Student, Test",99,0f3a,A,
"""


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "roster.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(path)

    return read


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("ann\nbob", ["ann", "bob"]),
        ("```csv\nann\n\nbob\n```", ["ann", "bob"]),
        ("\ufeffName\r\n\r\n ann \r\nbob\r\n", ["ann", "bob"]),
        ("Lee, Ann\nRoe, Bob\n", ["Lee, Ann", "Roe, Bob"]),
        ("sep=;\nid;name\n1;Lee, Ann\n;\n", ["Lee, Ann"]),
        ("Class list, spring\n\nFirst name\tSurname\nAnn\tLee\n", ["Ann Lee"]),
        ('id , name\n1 , "Lee, Ann" \n1,"Lee, Ann"\n', ["Lee, Ann"]),
        ("name,student\nAnn Lee,ann\n", ["ann"]),
        ("student,pca,total\n'=ann,1,1\n'bob,0,0\n", ["=ann", "'bob"]),
        ("Name\r\nJosé García\r\nZoë\r\n".encode("cp1252"), ["José García", "Zoë"]),
        ("name\tid\r\n王芳\t1\r\n".encode("utf-16"), ["王芳"]),
        ("name\nann".encode("utf-16-le"), ["ann"]),
        ("Nom\nAnn\nBob", ["Ann", "Bob"]),
        ("Élève\nAnn\nBob", ["Ann", "Bob"]),
        ("Prénom;Nom\nAnn;Lee", ["Ann Lee"]),
        ("姓名,学号\n王芳,1", ["王芳"]),
        (CANVAS, ["Lee, Ann", "Núñez-Roe, Zoë"]),
    ],
)
def test_a_roster_is_read_as_people_save_it(read, text, labels):
    assert [entry.label for entry in read(text).rows] == labels


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PK\x03\x04...", "workbook"),
        ("name\n", "no students"),
        ("Spring term\n\nann\nbob\n", "Line 1 .* may be a title"),
        ("colour;size\nred;1\n", "head the columns"),
        ("name,id\nLee, Ann,1\n", "Line 2 .* 3 cells"),
        ('name\n"ann\nbob\n', "Line 2 .* quotes"),
    ],
)
def test_an_unreadable_roster_gets_its_cause(read, content, message):
    with pytest.raises(UsageError, match=message):
        read(content)


def test_a_missing_or_huge_roster_is_refused(read, tmp_path):
    with pytest.raises(UsageError, match="Cannot read"):
        read_roster(tmp_path / "missing.csv")
    with pytest.raises(UsageError, match=f"over {SIZE_LIMIT_MB} MB"):
        read(b"a" * (SIZE_LIMIT_MB * 10**6 + 1))


def test_an_export_keeps_its_table_and_its_systems_numbers(read):
    canvas = read(CANVAS)
    assert (canvas.system, canvas.header[-1]) == (System.CANVAS, "HW (5)")
    assert [(row.system_id, row.cells[2]) for row in canvas.rows] == [
        ("11", "alee"),
        ("12", "znunez"),
    ]
    assert [row.label for row in canvas.other_rows] == ["Points Possible", "Student, Test"]
    moodle = read("ID;Vollständiger Name\nTeilnehmer/in7;Ann Lee")
    assert (moodle.system, moodle.rows[0].system_id, moodle.delimiter) == (System.MOODLE, "7", ";")


def canvas(name, number):
    return Sender(name, number, System.CANVAS)


def moodle(name, number):
    return Sender(name, number, System.MOODLE)


def owners(senders, roster):
    """The rows that get each sender's work."""
    people = match(senders, RosterIndex(roster))
    return [[it.label for it in people if it.row and sender in it.senders] for sender in senders]


@pytest.mark.parametrize(
    ("text", "sender", "label"),
    [
        (CANVAS, canvas("núñezroezoë", "12"), "Núñez-Roe, Zoë"),
        (CANVAS, canvas("renamed", "11"), "Lee, Ann"),
        (CANVAS, Sender("ALEE"), "Lee, Ann"),
        (CANVAS, Sender("ann_lee"), "Lee, Ann"),
        (CANVAS, Sender("11"), "Lee, Ann"),
        ("name,id\nAnn,11.0", Sender("11"), "Ann"),
        ("Ann Mary van Lee", canvas("vanleeannmary", "5"), "Ann Mary van Lee"),
        ("Иван Петров", canvas("петровиван", "5"), "Иван Петров"),
        ("Zoe\u0308", Sender("ZOË"), "Zoë"),
        ("name,email\nAnn Lee,al7@example.org", Sender("al7"), "Ann Lee"),
        ("Identifier,Full name\nParticipant 7,Ann Lee", moodle("Participant", "7"), "Ann Lee"),
        (
            "Identifier,Full name\nParticipant 7,Ann\nParticipant 8,Ann",
            moodle("Ann", "8"),
            "Ann (8)",
        ),
        ("Identifier,Full name\nParticipant 7,Ann Lee", moodle("Team-Ann Lee", "7"), "Ann Lee"),
        ("student\nAnn (1)\nAnn (2)", moodle("Ann", "2"), "Ann (2)"),
        ("name,id\nAnn,1\nAnn,2", canvas("ann", "2"), "Ann (2)"),
        ('student\n"Lee, Ann (1)"\n"Lee, Ann (2)"', canvas("leeann", "2"), "Lee, Ann (2)"),
        ('"García, José"', canvas("garciajose", "5"), "García, José"),
        ("Jose Garcia", Sender("José García"), "Jose Garcia"),
        ("René\nRene", Sender("rene"), "Rene"),
    ],
)
def test_a_student_is_matched_on_any_identifying_column(read, text, sender, label):
    assert owners([sender], read(text)) == [[label]]


@pytest.mark.parametrize(
    ("text", "senders", "rows"),
    [
        ("name,id\nAnn,1\nAnn,2", [Sender("Ann")], [[]]),
        ("Ann", [moodle("Ann", "1"), moodle("Ann", "2")], [[], []]),
        ("Ann Lee\nLee Ann", [canvas("leeann", "1")], [[]]),
        ("id,name\n1,Ann\n2,Bob", [moodle("Ann", "7"), moodle("Cy", "2")], [["Ann"], []]),
        ("id,name\n1,Ann\n2,Bob", [moodle("Ann", "2"), moodle("Bob", "1")], [["Ann"], ["Bob"]]),
        ("id,name\n1,Ann\n2,Bob", [moodle("Di", "1"), canvas("cy", "2")], [[], []]),
        ("Identifier,Full name\nParticipant 12,Ann", [moodle("Team Rocket", "12")], [[]]),
        (CANVAS, [canvas("leeann", "500")], [[]]),
    ],
)
def test_an_ambiguous_match_is_never_guessed(read, text, senders, rows):
    assert owners(senders, read(text)) == rows


@pytest.mark.parametrize(
    "sender", [moodle("Team 1-2", "3"), canvas("team12", "101"), Sender("team_1-2")]
)
def test_a_groups_work_is_each_members(read, sender):
    header = "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id"
    rows = "Ann,101,1,a,A,Team 1-2,7,", "Bob,102,2,b,A,Team 1-2,7,", "Cy,103,3,c,A,Team 2,8,"
    assert owners([sender], read("\n".join([header, *rows]))) == [["Ann", "Bob"]]


def test_without_a_roster_ids_show_only_where_names_collide():
    senders = [moodle("Ann", "1"), moodle("Ann", "2"), moodle("Bob", "3"), Sender("bob")]
    people = match(senders, RosterIndex(Roster()))
    assert [it.label for it in people] == ["Ann (1)", "Ann (2)", "Bob"]


def test_any_text_is_refused_or_gives_everyone_one_label(read):
    chance = random.Random(1)
    pieces = ["name", "id", "ann", "Ann", " (1)", " #2", "1", ",", ";", '"', " ", *"\n\n\n\r"]
    everyone = [moodle(name, id) for name in ("ann", "Ann", "ann (1)") for id in ("", "1", "2")]
    accepted = 0
    for _ in range(1000):
        try:
            roster = read("".join(chance.choices(pieces, k=chance.randrange(14))))
        except UsageError:
            continue
        accepted += 1
        senders = chance.sample(everyone, chance.randrange(5))
        people = match(senders, RosterIndex(roster))
        assert sorted(it for person in people for it in person.senders) == sorted(senders)
        assert len({it.label for it in people}) == len(people) >= len(roster.rows)
    assert accepted > 200
